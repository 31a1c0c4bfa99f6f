"""A sentence as clauses that each stand alone, so that each can be proved by its own passage."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from lazarus.finance.quantities import find_quantities
from lazarus.judge.claims.cuts import (
    LONGEST_SENTENCE,
    Segment,
    cut_sentence,
    starts_with_participle,
)
from lazarus.judge.claims.grammar import (
    AUXILIARIES,
    HEDGES,
    any_of,
    find_verb,
    is_adverb,
    is_negated,
    last_noun_phrase,
    listed,
    plain,
    subject_of,
    without_figures,
    words_of,
)
from lazarus.judge.claims.remarks import Remark, is_heading, remark_in
from lazarus.text.sentences import Span
from lazarus.text.stems import stem, stems

ClauseKind = Literal["statement", "figures"] | Remark
Role = Literal["main cause", "cause", "offset"]

#: Who says so, and how sure they are, is no part of what is said.
_FRAME = re.compile(
    r"^(?:(?:yes|no|however|also|overall|additionally|in addition|meanwhile|looking ahead|in short"
    r"|in (?:my|our) view|therefore|thus|hence|so|specifically|similarly|in (?:fact|summary)"
    r"|the answer is (?:yes|no)"
    r"|(?:according to|based on|per) [^,]{1,80})[,:] |(?:yes|no)\. (?!\d)"
    r"|(?:I|we) (?:think|believe) (?:that )?|note that "
    r"|(?:[\w&.'-]+ ){1,4}(?:says|said|states|stated|notes|noted|disclose[sd]|warns) that )+",
    re.IGNORECASE,
)
#: What a company's 10-K says, the company says.
_ITS_FILING = re.compile(r"'s? (?:FY ?\d+ |\d{4} )?(?:10-[KQ]|8-K|annual report)(?= [a-z]+s )")
_BLAMING = r".{1,40}? (?:(?:attribut|ascrib|blam)e[sd]|puts(?=.* down )) (?P<effect>.+?)(?: down)?"
#: Clauses whose own verb gives a cause or an offset.
_EXPLANATIONS: tuple[tuple[Role, re.Pattern[str]], ...] = (
    ("main cause", re.compile(rf"{_BLAMING} \w+ly (?:to|on) (?P<factor>.+)")),
    ("cause", re.compile(rf"{_BLAMING} (?:to|on) (?P<factor>.+)")),
    ("cause", re.compile(r"(?P<factor>.+?) (?:drove|drives) (?P<effect>the .+)")),
    ("cause", re.compile(r"(?P<effect>.+?) (?:\w+ly )?reflect(?:s|ed) (?P<factor>.+)")),
    ("offset", re.compile(r"(?P<effect>)(?P<factor>.+?) (?:was|were|\w+ as) a (?:\w+ )?offset")),
)
_LESSER = re.compile(rf"\b(?:{any_of(listed('causes', 'lesser_degrees'))}|helped|hurt)\b")
_FOREMOST = re.compile(rf"\b(?:{any_of(listed('causes', 'degrees'))}|led)\b")
_INFERRING = frozenset(map(stem, listed("verbs", "inferring")))
_RESULTING = frozenset(map(stem, listed("verbs", "resulting")))
_CHANGE = re.compile(
    r"|this|that|it|they"
    r"|(?:th\w+ )?(?:increase|decrease|decline|growth|change|drop|rise|fall|improvement)",
    re.IGNORECASE,
)
_FORESEEN = re.compile(r"\b(?:will|expect(?:s|ed)?|plans? to)\b")
_EDGE = " \t\n,;"


@dataclass(frozen=True, slots=True)
class Clause:
    #: Where its own words are in the text.
    span: Span
    #: As a sentence, with the subject that it shares with the clauses before it.
    text: str
    kind: ClauseKind
    #: The sentence before its own, or the question, to which "it" or a bare name may refer.
    context: str = ""
    #: For a cause or an offset: which it is, and the words that name it.
    role: Role | None = None
    factor: str = ""
    #: What it is the cause of, such as "gross margin".
    effect: str = ""
    #: The whole sentence that it was cut from.
    sentence: str = ""


def split_clauses(text: str, span: Span, *, before: str = "") -> tuple[Clause, ...]:
    """The clauses of the one sentence, bullet or heading at `span` of a Markdown text.

    `before` is the sentence before it, the line that leads to its list, or the question.
    A bare "Yes." or "No." has no clause.
    """
    start, end = span
    sentence = text[start:end]
    if not set(words_of(sentence)) - {"yes", "no"}:
        return ()
    alone = text[start - 1 : start] in ("", "\n") and text[end : end + 1] == "\n"
    # After a question, a bare name is the answer.
    is_answer = before.endswith("?") and not plain(sentence).endswith(":")
    if not (is_answer or find_quantities(sentence)) and is_heading(sentence, stands_alone=alone):
        return (Clause(span, plain(sentence), "heading"),)
    if cause := _listed_cause(sentence, plain(before)):
        return (replace(cause, span=span),)
    clauses = _Sentence(sentence, plain(before)).clauses()
    return tuple(replace(c, span=(start + c.span[0], start + c.span[1])) for c in clauses)


def _listed_cause(item: str, lead: str) -> Clause | None:
    """An item under a line such as "Sales fell due to:" is one of its causes."""
    words = plain(item)
    if not lead.endswith(":") or find_verb(words) is not None or find_quantities(words):
        return None
    opening = lead.removesuffix(":")
    explained = [one for one in _Sentence(f"{opening} {words}", "").clauses() if one.role]
    is_whole = len(explained) == 1 and explained[0].factor == words.strip(" ,;.")
    return replace(explained[0], context=opening) if is_whole else None


class _Sentence:
    """Reads the pieces from left to right, and keeps what the later ones lean on."""

    def __init__(self, sentence: str, before: str) -> None:
        self._sentence = sentence
        self._pieces = cut_sentence(sentence)
        #: The last clause that had a verb of its own, and the last piece of any kind.
        self._main = self._words(next(piece for piece in self._pieces if piece.link is None))
        self._previous = ""
        self._before = before
        self._whole = _FRAME.sub("", plain(sentence))

    def clauses(self) -> list[Clause]:
        clauses: list[Clause] = []
        start = None
        for piece, following in zip(self._pieces, [*self._pieces[1:], None], strict=True):
            words = self._words(piece)
            start = piece.start if start is None else start
            if following and following.link in ("cause", "offset") and _is_unfinished(words):
                self._main = self._completed(piece, words)
                continue  # "The decline was" claims nothing without its cause
            if stems(words):
                clauses.append(self._clause(piece, words, self._trimmed(start, piece.end)))
            self._previous, start = words, None
        return clauses

    def _clause(self, piece: Segment, words: str, span: Span) -> Clause:
        has_figures = bool(find_quantities(self._sentence[slice(*span)]))
        clause = Clause(span, words, "figures" if has_figures else "statement")
        if piece.link in ("cause", "follower", "offset"):
            clause = self._explanation(clause, piece)
        elif explained := self._explained_by_verb(clause):
            clause = explained
        else:
            clause = replace(clause, text=self._completed(piece, words))
            if not has_figures:
                remark = "opinion" if _is_inference(piece, words) else remark_in(clause.text)
                clause = replace(clause, kind=remark or "statement")
            if piece.link in (None, "and", "series"):
                self._main = clause.text
        return self._in_context(clause)

    def _completed(self, piece: Segment, words: str) -> str:
        """The words with a subject, and a finite verb."""
        subject = subject_of(self._main) or "It"
        if piece.link is None:
            return words
        if piece.link == "which":
            return f"{last_noun_phrase(self._previous)} {words}"
        if starts_with_participle(words):
            is_result = not _RESULTING.isdisjoint(stems(" ".join(words.split()[:2])))
            # In "Acme's sales rose while facing tariffs", it is Acme that faces them.
            doer = subject.partition("'s ")[0] if piece.link != "participle" else subject
            return f"{'This' if is_result else doer} is {words}".replace(" is having ", " has ")
        if piece.link == "despite":
            is_ahead = (
                _FORESEEN.search(self._main) and "with" in self._sentence[piece.start : piece.body]
            )
            return f"The company {'expects' if is_ahead else 'had'} {words}"
        return f"{subject} {words}" if find_verb(words) == 0 else words

    def _explanation(self, clause: Clause, piece: Segment) -> Clause:
        marker = self._sentence[piece.start : piece.body].lower()
        effect, factor = without_figures(self._main), clause.text
        clause = replace(clause, effect=self._effect(subject_of(self._main)))
        if piece.link == "offset":
            text = f"This was offset by {factor}"
            return replace(clause, text=text, role="offset", factor=factor)
        is_main = _FOREMOST.search(marker) and not _LESSER.search(marker)
        link = "because" if marker.endswith(("because", " as")) else "due to"
        text = f"{effect} {link} {factor}"
        return replace(clause, text=text, role="main cause" if is_main else "cause", factor=factor)

    def _explained_by_verb(self, clause: Clause) -> Clause | None:
        for role, pattern in _EXPLANATIONS if len(clause.text) <= LONGEST_SENTENCE else ():
            found = pattern.fullmatch(clause.text)
            if found and not is_negated(clause.text) and HEDGES.isdisjoint(words_of(clause.text)):
                effect, factor = found["effect"], found["factor"]
                link = "offset by" if role == "offset" else "due to"
                text = f"{effect or 'This'} was {link} {factor}"
                return replace(
                    clause, text=text, role=role, factor=factor, effect=self._effect(effect)
                )
        return None

    def _effect(self, subject: str) -> str:
        """For "this" or "the decline", what the words before the sentence were about."""
        if not _CHANGE.fullmatch(subject):
            return subject
        return self._before if self._before.endswith("?") else subject_of(self._before)

    def _in_context(self, clause: Clause) -> Clause:
        first, rest = clause.text[:1], clause.text[1:]
        text = f"{first.upper() if rest[:1].islower() else first}{rest}."
        return replace(clause, text=text, context=self._before, sentence=self._whole)

    def _words(self, piece: Segment) -> str:
        words = plain(self._sentence[piece.body : piece.end]).strip(" ,;:.!")
        return _FRAME.sub("", _ITS_FILING.sub("", words))

    def _trimmed(self, start: int, end: int) -> Span:
        words = self._sentence[start:end]
        return end - len(words.lstrip(_EDGE)), start + len(words.rstrip(_EDGE))


def _is_unfinished(words: str) -> bool:
    last = next((word for word in reversed(words_of(words)) if not is_adverb(word)), "")
    return last in AUXILIARIES or last in ("been", "be", "came", "comes")


def _is_inference(piece: Segment, words: str) -> bool:
    """Such as ", which suggests that…": the writer's own conclusion."""
    verbs = (word for word in words_of(words) if not (is_adverb(word) or word in AUXILIARIES))
    return piece.link in ("which", "participle") and stem(next(verbs, "a")) in _INFERRING
