"""One question of a conversation, sorted into what a follow-up may keep or replace."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise, takewhile

from lazarus.finance.label_words import LABEL_WORDS
from lazarus.question.request import Request
from lazarus.question.subject import Across, Arithmetic, Line
from lazarus.question.tokens import BREAKDOWNS, NAMING, Token, as_name, has, may_be_name
from lazarus.store.view import CorpusView
from lazarus.text.function_words import AUXILIARIES, QUESTION_WORDS, SPEAKERS
from lazarus.text.stems import stem
from lazarus.text.words import Key, phrase_key
from lazarus.values.filing import Filing

Run = list[Token]
#: Each takes away the earlier part of the company, or the earlier basis.
_WHOLE = frozenset(
    {"total", "overall", "consolidated", "whole", "entire", "company", "companywide", "firmwide"}
    | {"group", "worldwide"}
)
_AS_REPORTED = frozenset({"gaap", "reported", "unadjusted"})
#: They point back to the earlier question, and name nothing.
_POINTING = frozenset(
    {"ok", "okay", "also", "too", "again", "instead", "well", "now", "one", "thing"}
    | {"equivalent", "corresponding", "ditto", "likewise", "actually", "much", "side", "portion"}
)
_STOP = re.compile(r"[.!] +\w")
_BREAKS = ("stop", "comma", "dash", "colon")
#: The roles that leave a question asking for its line's figure and nothing else.
_PLAIN = BREAKDOWNS | {
    *_BREAKS, "function", "filler", "link", "and", "figure", "count", "hint", "company", "period",
    "total", "closing", "spend", "paid", "form",
}  # fmt: skip
#: What follows one of these is worked into the line, and does not replace it.
_OPERATORS = ("share", "over", "plus", "minus", "times", "excluding", "including", "covered")
_RIDERS = ("before", "after")


@dataclass(frozen=True)
class Turn:
    request: Request
    #: The segments, regions and products of its company, each with the tables that list it.
    members: Mapping[Key, set[int]]

    @cached_property
    def tokens(self) -> Run:
        """Those that ask something, without remarks and without the asker's own "I meant"."""
        focus = self.request.focus
        asking = (c for c in self._clauses if focus[c[0].start : c[-1].end].strip())
        said = (list(_without_talk(clause)) for clause in asking)
        return [t for clause in said if clause and not _is_aside(clause) for t in clause]

    @property
    def start(self) -> int:
        """Where it begins to ask, after a "Thanks." or a "Sorry," of its own."""
        text = self.request.text
        asking = (
            clause
            for clause in self._clauses
            if not all(map(self._is_talk, clause))
            if clause[1:]
            or has(clause, "measure", "period")
            or not _STOP.match(text, clause[0].end)
        )
        return next((clause[0].start for clause in asking), 0)

    @cached_property
    def _clauses(self) -> list[Run]:
        tokens = _with_row_words(
            [
                t if t.key in _WHOLE else as_name(t, self.members)
                for t in self.request.tokens
                if t.text
            ]
        )
        return [[*run] for ends, run in groupby(tokens, lambda t: t.role in _BREAKS) if not ends]

    def _is_talk(self, token: Token) -> bool:
        """A word that no table would print."""
        is_printed = stem(token.key) in LABEL_WORDS and not token.key.endswith("ly")
        is_named = is_printed or may_be_name(token) or self.tables_of([token])
        return token.role == "function" or (token.role == "word" and not is_named)

    def tables_of(self, run: Run) -> set[int]:
        """Those in which a member's name begins with these words."""
        keys = tuple(key for token in run for key in token.keys)
        named = (tables for name, tables in self.members.items() if name[: len(keys)] == keys)
        return set().union(*named)

    @cached_property
    def words(self) -> Run:
        """The tokens that name its line. Of a ratio's lines, only the first."""
        subject = self.request.subject
        lines = subject.lines() if subject else []
        is_ratio = isinstance(subject, Arithmetic) and subject.operator == "%"
        is_ratio = is_ratio or (isinstance(subject, Across) and subject.operation == "share")
        spans = [word.span for line in lines[:1] if is_ratio for word in line.words]
        verbs = {w.span for line in lines for w in line.words if w.standing == "verb"}
        riders = [w.span for n in lines for r in (*n.excluded, *n.included) for w in r.words]
        trios = zip(self.tokens, self.tokens[1:], self.tokens[2:], strict=False)
        inner = [b for a, b, c in trios if a.role == c.role == "measure"]
        named = [
            token
            for token in self.tokens
            if token.role in NAMING and (token.start, token.end) not in riders
            if not ((token.start, token.end) in verbs and self.is_sentence and token not in inner)
            if not spans or any(start <= token.start < end for start, end in spans)
        ]
        lead = [token for token in self.tokens if named and token.start < named[0].start]
        is_operand = any(token.role in _OPERATORS or token.key in _RIDERS for token in lead)
        return [] if is_operand and not (self.is_sentence or self.of("company")) else named

    @cached_property
    def dates(self) -> Run:
        """Its periods, or else a "latest" that is not that of "the last three years"."""
        return self.of("period") or self.of("latest") * (not self.of("years", "quarters", "months"))

    @cached_property
    def basis(self) -> Run:
        return [token for token in self.words if token.role == "qualifier"]

    @cached_property
    def part(self) -> Run:
        """The words for a segment, region or product."""
        plain = [token for token in self.words if token.role in ("word", "term")]
        found = [token for token in plain if token.is_name]
        for run in self.runs(plain):
            after = [token for token in self.tokens if token.start >= run[-1].end][:1]
            found += run if has(after, *BREAKDOWNS) or self.tables_of(run) else ()
        # "Cash App" begins with a line's name.
        pairs = pairwise(self.words)
        found += [a for a, b in pairs if b.is_name and a.text.istitle() and a.end + 1 == b.start]
        return [token for token in self.words if token in found and token not in self.basis]

    @cached_property
    def measure(self) -> Run:
        return [token for token in self.words if token not in (*self.part, *self.basis)]

    @cached_property
    def operations(self) -> Run:
        """The tokens that ask for more than the figure: "growth", "in billions", "by segment"."""
        asks = [t for t in self.tokens if t.role not in _PLAIN or t.key in _RIDERS]
        asks = [token for token in asks if token not in (*self.words, *self.dates)]
        return asks + self.of(*BREAKDOWNS) * self.request.each_part

    @cached_property
    def is_sentence(self) -> bool:
        opening = (t for t in self.tokens if t.role != "and" and t.key not in ("so", "by", "in"))
        first, second = (*(token.keys for token in opening), ("",), ("",))[:2]
        is_asking = first[0] in QUESTION_WORDS | AUXILIARIES and second != ("about",)
        return is_asking and second not in (("the",), ("same",)) if first == ("do",) else is_asking

    @property
    def is_whole(self) -> bool:
        own = takewhile(lambda token: token.role not in _OPERATORS, self.tokens)
        return any(key in _WHOLE for token in own for key in token.keys) and not self.part

    @property
    def is_as_reported(self) -> bool:
        said = (key for t in self.tokens if t.role != "qualifier" for key in t.keys)
        return not _AS_REPORTED.isdisjoint(said)

    @property
    def is_actual(self) -> bool:
        return any(token.key in ("actual", "actually") for token in self.request.tokens)

    @property
    def is_plain(self) -> bool:
        """Whether it asks for one line's figure, and no more."""
        request = self.request
        return isinstance(request.subject, Line) and not (request.guidance or request.asks_why)

    def of(self, *roles: str) -> Run:
        return [token for token in self.tokens if token.role in roles]

    def runs(self, tokens: Sequence[Token]) -> list[Run]:
        """These tokens, grouped where nothing stands between them."""
        grouped = groupby(self.tokens, lambda token: token in tokens)
        return [list(run) for is_among, run in grouped if is_among]

    def written(self, tokens: Sequence[Token], joint: str = " ") -> str:
        """As typed, without a possessive ending."""
        pieces = (self.request.text[run[0].start : run[-1].end] for run in self.runs(tokens))
        text = joint.join(dict.fromkeys(p.removesuffix("'s").removesuffix("’s") for p in pieces))
        return text.title() if len(tokens) == 1 and tokens[0].text == text.title() else text


def first_filings(request: Request) -> list[Filing]:
    """Those of the first company that it names."""
    return [filing for company in request.scope.companies[:1] for filing in company.filings]


def members_of(request: Request, corpus: CorpusView) -> dict[Key, set[int]]:
    """From the newest two filings of its first company."""
    filings = first_filings(request)
    newest = sorted(filings, key=lambda filing: (filing.is_periodic, filing.fiscal_year or 0))[-2:]
    members = defaultdict(set)
    for at, table in enumerate(t for filing in newest for t in corpus.tables(filing.sha256)):
        for name in {name for cell in table.cells for name in cell.members or ()}:
            members[phrase_key(name)].add(at)
    return dict(members)


def _with_row_words(tokens: Run) -> Iterator[Token]:
    """Beside a plain word, an operation's name is a row's: "average ticket", "Tier 1 ratio"."""
    for at, token in enumerate(tokens):
        beside = {"average": tokens[at + 1 : at + 2], "ratio": tokens[at - 1 : at]}
        is_row = has(beside.get(token.role, ()), "word", "term", "number")
        is_glued = (
            token.text.istitle()
            and token.key != "i"
            and any(t.is_name and t.start == token.end + 1 for t in tokens[at + 1 : at + 2])
        )
        if token.role == "function" and is_glued and at:
            yield replace(token, role="word", is_name=True)  # "Off-Highway"
        elif token.role == "term" and token.keys[0] == "per":
            yield replace(token, role="over")
        else:
            yield replace(token, role="term") if is_row else token


def _without_talk(clause: Run) -> Iterator[Token]:
    """Without the asker, the asked and their verbs: "can you give me", "I meant"."""
    clause = [token for token in clause if token.text.lower() not in _POINTING]
    keys = ["", *(token.key for token in clause), ""]
    for before, token, after in zip(keys, clause, keys[2:], strict=False):
        is_verb = (before in SPEAKERS - {"me", "my", "our"} or after == "me") and not token.is_name
        is_verb = is_verb and token.role not in ("measure", "period", "company", "series")
        is_auxiliary = token.key in AUXILIARIES and after in SPEAKERS
        is_noun = before == "same" and token.role == "word" and after in ("for", "but", "in", "")
        is_likeness = token.key == "comparable" and after in ("figure", "number", "amount")
        is_talk = is_verb or is_auxiliary or is_noun or is_likeness
        if not (is_talk or token.key in SPEAKERS or token.keys[:1] == ("i",)):
            yield token


def _is_aside(clause: Run) -> bool:
    """ "Not Europe", "for comparison", or "that's where the growth is"."""
    keys = [token.key for token in clause]
    is_comment = keys[0] == "that" and not QUESTION_WORDS.isdisjoint(keys[1:3])
    return keys[0] == "not" or keys == ["for", "comparison"] or is_comment
