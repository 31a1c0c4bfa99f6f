"""A follow-up such as "and the year before?", written out as a question that stands alone."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lazarus.question.earlier_periods import PART, RELATIVE, same_year, shifted
from lazarus.question.request import Request
from lazarus.question.subject import Across, Arithmetic, Line, Wording
from lazarus.question.tokens import Span
from lazarus.store.view import CorpusView
from lazarus.text.function_words import AUXILIARIES, PREPOSITIONS, QUESTION_WORDS

Read = Callable[[str, CorpusView], Request]
#: What joins a fragment to the question before it.
_JOIN = re.compile(
    r"\W*(?:\b(?:and|also|now|then|so|just|only|ok(?:ay)?|(?:what|how) about"
    r"|(?:do )?(?:the )?same(?: \w+)?"
    r"(?= (?:for|in|at|but|with|a|last|y(?:ea)?r)\b)|but|for|in|at|with|the)\b\W*)*",
    re.IGNORECASE,
)
_PRONOUN = re.compile(r"\b(?:(?P<owns>its|their)|they|(?P<thing>that|this|those)|it)\b", re.I)
_PART_OF_YEAR = re.compile(r"(?i)\b(?:first )?(?:six|nine) months(?=\W*$)")
_LINK = re.compile(r"(?i)\b(?:(?:each|every) (?:year|quarter) )?(?:from|since) $")
_RIDER = re.compile(r"(?i)(?:ex|in)cl|without|ex\b|net of|before|after|per\b")
_WHOLE = re.compile(r"(?i)\b(?:total|overall|consolidated|whole|group|company)\b")
_SINCE = re.compile(r"\b(?:from|since) (?:fy ?|fiscal |q[1-4] )*\d{2,4}\b", re.IGNORECASE)
_SAME_PERIOD = re.compile(r"(?i)\bthat (?:year|quarter|period)\b")
_COMPARED = re.compile(r"(?i)\bcompare\b")
_DANGLING = re.compile(r"(?:\W|\b(?:in|for|at|of|as|the|instead|then|too)\b)*$", re.IGNORECASE)


def standing_alone(question: str, earlier: str, corpus: CorpusView, read: Read) -> str:
    """`earlier` stands alone already. A question that needs nothing from it comes back as it is."""
    question = _PART_OF_YEAR.sub("year to date", question)
    before = read(earlier, corpus)
    before = read(" ".join(before.focus.split()), corpus)
    now = read(question, corpus)
    own = [filing for company in before.scope.companies for filing in company.filings]
    if own and not any(company.filings and company.spans for company in now.scope.companies):
        # Among the earlier company's filings alone, a segment's name is not taken for a company's.
        now = read(question, corpus.only(own))
    turn = _Turn(now, before)
    opener = _JOIN.match(now.focus)
    rest = now.focus[opener.end() :] if opener else now.focus
    first = rest.lower().replace("'", " ").partition(" ")[0]
    is_sentence = first in QUESTION_WORDS | AUXILIARIES or _PRONOUN.search(RELATIVE.sub("", rest))
    if is_sentence:
        return turn.completed(len(now.focus) - len(rest))
    if len(rest) == len(now.focus) and turn.companies and turn.words:
        return question
    return turn.substituted(len(now.focus) - len(rest))


@dataclass(frozen=True)
class _Turn:
    now: Request
    before: Request

    @property
    def companies(self) -> list[Span]:
        return _company_spans(self.now)

    @property
    def words(self) -> list[Wording]:
        taken = [found.span() for found in RELATIVE.finditer(self.now.text)]
        joined = _JOIN.match(self.now.focus)
        taken += [joined.span()] if joined else []
        return [w for w in _words(self.now) if not any(a <= w.span[0] < b for a, b in taken)]

    def completed(self, start: int) -> str:
        """A sentence of its own, given the company, line and period that it leaves out."""
        now, before = self.now, self.before
        if self.companies and self.words and not _PRONOUN.search(now.focus):
            return now.text
        text = now.focus[start:].strip()
        company = _written(now, self.companies) or _written(before, _company_spans(before))
        whose = f"{company}'s " if company and not self.companies else ""
        line = whose + _line_text(before)
        if not any(word.standing == "name" for word in self.words):  # the same segment's
            whose += "".join(f"{word.text} " for word in _names(before))
        pronoun = _PRONOUN.search(_SAME_PERIOD.sub(_blank, RELATIVE.sub(_blank, text)))
        if pronoun:
            is_operand = isinstance(now.subject, Across | Arithmetic) and now.subject.lines()
            is_line = not self.words or (pronoun["thing"] and is_operand) or now.asks_why
            meant = line if is_line and not self._names_measure() else company
            # After a verb or a preposition, "it" is the figure. After "did" it is the company.
            lead = text[: pronoun.start()].lower().split()[-1:]
            is_object = pronoun[0] == "it" and lead and lead[0] not in AUXILIARIES
            meant = (
                line
                if pronoun["thing"] or is_object
                else whose.strip()
                if pronoun["owns"]
                else meant
            )
            text = text[: pronoun.start()] + (meant or pronoun[0]) + text[pronoun.end() :]
        text = text.rstrip(" ?.")
        if not pronoun:
            text += f" for {line if not self.words else company}" if company else ""
        period = _written(before, [p.span for p in before.scope.periods], " and ")
        is_comparing = now.timing.against or re.search(r"(?i)compar|\bvs\b|versus|\bthan\b", text)
        if not is_comparing and (moved := RELATIVE.search(text)):
            text = _replaced(text, [(moved.span(), f"in {shifted(moved, before)}")])
        elif period and (compared := _COMPARED.search(text)) and now.scope.periods:
            text = f"{text[: compared.start()]}in {period} {text[compared.start() :]}"
        elif period and (since := _SINCE.search(text)) and len(now.scope.periods) == 1:
            text = f"{text[: since.end()]} to {period}{text[since.end() :]}"
        elif period and (not now.scope.periods or is_comparing) and not now.timing.latest:
            text += f" in {period}" if not now.scope.periods else f", for {period}"
        return f"{text[:1].upper()}{text[1:]}?"

    def substituted(self, start: int) -> str:
        """The earlier question, with the company, line or period that this one names instead."""
        now, before = self.now, self.before
        period, dates = self._period()
        taken = [(0, start), *self.companies, *dates]
        rest = _DANGLING.sub("", _replaced(now.focus, [(span, " ") for span in taken]))
        rest = " ".join(_JOIN.sub("", rest, count=1).split())
        changes = [
            *_swap(_company_spans(before), _written(now, self.companies, " and ")),
            *_swap([p.span for p in before.scope.periods], period),
            *(self._line_changes(rest) if self._names_line() else ()),
        ]
        if not self.words and _WHOLE.search(rest) and _names(before):  # "and in total?"
            changes, rest = [*changes, *((word.span, "") for word in _names(before))], ""
        text = _replaced(before.text, changes).rstrip(" ?.")
        unplaced = {
            "for": "" if _company_spans(before) else _written(now, self.companies, " and "),
            "in": "" if before.scope.periods else period,
            "": ""
            if self._names_line()
            else rest,  # "as a percentage", "in millions", "year over year"
        }
        text += "".join(f" {link} {words}" for link, words in unplaced.items() if words)
        return " ".join(text.split()) + "?" * before.text.endswith("?")

    def _period(self) -> tuple[str, list[Span]]:
        """The period that it names, written out, and where it names it."""
        now, before = self.now, self.before
        dates = [period.span for period in now.scope.periods]
        if not dates and (relative := RELATIVE.search(now.focus)):
            return shifted(relative, before), [relative.span()]
        if not dates and (part := PART.search(now.focus)):
            return same_year(part[0], before), [part.span()]
        link = _LINK.search(now.focus, 0, dates[0][0]) if dates else None
        if not link:
            return _written(now, dates, " and "), dates
        span = link.start(), dates[-1][1]
        if link[0].strip().lower() == "since":  # up to the period that was asked about
            until = _written(before, [p.span for p in before.scope.periods][-1:])
            return f"each year from {_written(now, dates)} to {until}", [span]
        return now.text[slice(*span)].removeprefix("from "), [span]

    def _line_changes(self, wording: str) -> list[tuple[Span, str]]:
        """A measure takes the measure's place, and a name takes the place of a name."""
        old = _words(self.before)
        if ending := self._ending(wording, old):
            return [(ending, wording)]
        heads = [word for word in old if word.measure]
        names = [word for word in old if word.standing == "name" and not word.measure]
        is_name = all(word.standing == "name" for word in self.words)
        if old and not self._names_measure() and (is_name or (heads and len(old) > len(heads))):
            others = [word for word in old if not (word.measure or word.is_basis)]
            swapped = [word for word in names if not word.is_basis] if is_name else others
            if any(word.is_basis for word in self.words):
                swapped = [word for word in names if word.is_basis]
            at = old[0].span[0]
            return _swap([w.span for w in swapped or others * bool(heads)], wording) or [
                ((at, at), f"{wording} ")
            ]
        has_name = any(word.standing == "name" for word in self.words)
        as_reported = re.search(r"(?i)(?<!non-)\bgaap\b|\breported\b", wording)
        if heads and all(word.measure for word in self.words):  # names may be in lower case
            names = [word for word in old if not word.measure]
        kept = [w for w in names if not (has_name or (w.is_basis and as_reported))]
        return _swap([word.span for word in old if word not in kept], wording)

    def _ending(self, wording: str, old: Sequence[Wording]) -> Span | None:
        """After "return on assets", "on equity" takes the place of "on assets"."""
        link = wording.partition(" ")[0].lower()
        if not old or link not in PREPOSITIONS | {"per"}:
            return None
        start, end = old[0].span[0], old[-1].span[1]
        found = re.compile(rf"(?i)\b{link}\b").search(self.before.text, start, end)
        return (found.start(), end) if found else None

    def _names_line(self) -> bool:
        """The revenue of "and as a percentage of revenue?" replaces nothing."""
        subject = self.now.subject
        if _RIDER.match(_JOIN.sub("", self.now.focus, count=1)):
            return False
        return bool(self.words) and not (
            isinstance(subject, Across) and subject.operation == "share"
        )

    def _names_measure(self) -> bool:
        return any(word.measure for word in self.words)


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _words(request: Request) -> list[Wording]:
    lines: list[Line] = request.subject.lines() if request.subject else []
    named = {w for line in lines for w in line.words if w.standing in ("name", "head", "attached")}
    return sorted((word for word in named if word.span != (0, 0)), key=lambda word: word.span)


def _names(request: Request) -> list[Wording]:
    return [w for w in _words(request) if w.standing == "name" and not (w.measure or w.is_basis)]


def _line_text(request: Request) -> str:
    subject = request.subject
    line = subject.whole if isinstance(subject, Across) and subject.whole else None
    return " and ".join(
        each.text for each in ([line] if line else subject.lines() if subject else [])
    )


def _company_spans(request: Request) -> list[Span]:
    """Without their possessive endings."""
    spans = sorted(span for company in request.scope.companies for span in company.spans)
    return [(a, b - 2 * request.text[a:b].endswith(("'s", "’s"))) for a, b in spans]


def _written(request: Request, spans: Sequence[Span], link: str = " and ") -> str:
    return link.join(dict.fromkeys(request.text[slice(*span)] for span in spans))


def _swap(spans: Sequence[Span], wording: str) -> list[tuple[Span, str]]:
    """The wording in place of the first span, and nothing in place of the others."""
    return [(span, wording * (not at)) for at, span in enumerate(spans)] if wording else []


def _replaced(text: str, changes: Sequence[tuple[Span, str]]) -> str:
    pieces, at = [], 0
    for (start, end), wording in sorted(changes):
        pieces += [text[at:start], wording]
        at = max(at, end)
    return "".join((*pieces, text[at:]))
