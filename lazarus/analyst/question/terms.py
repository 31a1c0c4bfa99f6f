"""A clause as the grammar's terminals. Here a word such as "and" or "over" gets its part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from lazarus.analyst.plan import Across, Line, Number, Operation
from lazarus.analyst.question.clauses import ARITHMETIC, Clause, has
from lazarus.analyst.question.grammar import Terminal
from lazarus.analyst.question.lines import read_line, strong_measures
from lazarus.analyst.question.tokens import Lexicon, Token, amount_of

_SIGNS = {"plus": "+", "minus": "-", "times": "*", "over": "/", "subtract": "-", "share": "%"}
_OPERATIONS: dict[str, Operation] = {
    "change": "change", "up": "change", "down": "change", "improve": "change", "worsen": "change",
    "growth": "growth", "faster": "growth", "slower": "growth", "cagr": "cagr",
    "average": "average", "total": "total", "difference": "difference", "ratio": "ratio",
    "margin": "margin",
}  # fmt: skip
_JOINERS = {
    "and": "AND", "comma": "AND", "versus": "VERSUS", "higher": "VERSUS", "lower": "VERSUS",
    "better": "VERSUS", "worse": "VERSUS", "share": "SHARE", "cover": "TO", "covered": "COVERED",
    "TO": "TO", "LINK": "LINK", "FROM": "FROM",
}  # fmt: skip
_SEPARATORS = frozenset({*_JOINERS, *_SIGNS, "THEN", "open", "close"})
_ASIDES = frozenset({"excluding", "including"})
#: Operators that are also ordinary words, so mean nothing without a line on each side.
_EVERYDAY = frozenset({("over",), ("per",), ("x",), ("times",), ("relative", "to"), ("/",)})


@dataclass
class Terms:
    """Reads one clause. With `glued`, "and" and "per" beside an unknown word join its label."""

    text: str
    lexicon: Lexicon
    glued: bool = False
    #: Words that had a part to play, and no place to play it.
    unexplained: list[str] = field(default_factory=list)

    def read(self, clause: Clause) -> list[Terminal]:
        tokens = _with_links(_with_steps(_without_plain_brackets(_asides_folded(clause))))
        runs, separators = _split(tokens)
        terminals: list[Terminal] = []
        left = runs[0]
        for at, (separator, right) in enumerate(zip(separators, runs[1:], strict=True)):
            closed = bool(terminals) and terminals[-1].kind == "CLOSE"
            opens = has(separators[at + 1 : at + 2], "open", "share") and not _has_content(right)
            opens = opens and (separators[at + 1].role == "open" or not _has_content(left))
            terminal = self._terminal(separator, left, right, closed=closed, opens=opens)
            if terminal is None:
                left = [*left, separator, *right]
                continue
            elided = terminal.kind in ("OPERATOR", "THEN") and not closed
            terminals += [
                *self._term(left, closed=closed, elided=elided or _awaits(terminals, terminal)),
                terminal,
            ]
            left = right
        closed = bool(terminals) and terminals[-1].kind == "CLOSE"
        return [*terminals, *self._term(left, closed=closed, elided=not closed)]

    def _terminal(
        self, separator: Token, left: Clause, right: Clause, *, closed: bool, opens: bool
    ) -> Terminal | None:
        """None where the separator separates nothing."""
        role = separator.role
        before, after = closed or _has_content(left), opens or _has_content(right)
        if role in ("open", "close"):
            return Terminal(role.upper())
        if role == "SUBTRACT" or (role == "subtract" and not before):
            return Terminal("SUBTRACT")
        if role == "share" and after:
            return Terminal("SHARE")
        if role == "THEN" or role in _SIGNS:
            return self._operator(separator, left, right, before=before, after=after)
        if not (before and after) or (
            role in ("and", "comma") and self._is_one_label(separator, left, right)
        ):
            return None
        return Terminal(_JOINERS[role])

    def _operator(
        self, separator: Token, left: Clause, right: Clause, *, before: bool, after: bool
    ) -> Terminal | None:
        everyday = separator.keys in _EVERYDAY
        if everyday and (not (before and after) or _is_duration(right)):
            return None
        if everyday and self.glued and any(token.is_word for token in (*left, *right)):
            return None
        placed = [
            before or has(left, "company", "period"),
            after or has(right, "company", "period"),
        ]
        if not (all(placed) and (before or after)):
            self.unexplained.append(self.text[separator.start : separator.end])
            return None
        if separator.role == "THEN":
            return Terminal("THEN", separator.value)
        return (
            Terminal("SHARE")
            if separator.role == "share"
            else Terminal("OPERATOR", _SIGNS[separator.role])
        )

    def _is_one_label(self, separator: Token, left: Clause, right: Clause) -> bool:
        measures = [{t.value.key for t in strong_measures(run)} for run in (left, right)]
        if all(measures):
            whole = self.lexicon.measure_of(
                [k for t in (*left, *right) if t.is_content for k in t.keys]
            )
            return (measures[0] == measures[1] and not any(t.is_word for t in left)) or bool(
                whole and separator.role == "comma"
            )
        return self.glued or (separator.role == "comma" and separator.value is None)

    def _term(self, run: Clause, *, closed: bool, elided: bool) -> Iterator[Terminal]:
        """A line, with the operations that are named before it and after it."""
        first = next((at for at, token in enumerate(run) if token.is_content), None)
        line = self._line(run)
        operations = _operations(run)
        if first is None and not (elided and (line.periods or line.companies) and not operations):
            scope = {"periods": line.periods, "companies": line.companies}
            kind = "AFTER" if closed else "BEFORE"
            yield from (Terminal(kind, replace(op, **scope)) for _, op in operations)  # type: ignore[arg-type]
            return
        before = [op for at, op in operations if first is not None and at < first]
        after = [op for at, op in operations if first is not None and at > first]
        # "How much did average debt change" is the change of an average.
        if [op.operation for op in before] == ["average"] and [op.operation for op in after] == [
            "change"
        ]:
            before, after = [*after, *before], []
        yield from (Terminal("BEFORE", operation) for operation in before)
        content = [token for token in run if token.is_content]
        if len(content) == 1 and content[0].role == "number":
            unit = content[0].value.unit or ""
            yield Terminal("NUMBER", Number(amount=amount_of(content[0]), unit=unit))
        else:
            yield Terminal("LINE", line)
        yield from (Terminal("AFTER", operation) for operation in after)

    def _line(self, run: Clause) -> Line:
        line = read_line(run, self.text, self.lexicon)
        asides = {
            role: tuple(
                terminal.value
                for token in run
                if token.role == role
                for terminal in replace(self, glued=False).read(token.value)
                if terminal.kind == "LINE"
            )
            for role in _ASIDES
        }
        return replace(line, excluded=asides["excluding"], included=asides["including"])


def _awaits(terminals: Sequence[Terminal], following: Terminal) -> bool:
    """Whether an operator before this run has yet to get its right operand."""
    return (
        bool(terminals) and terminals[-1].kind in ("OPERATOR", "THEN") and following.kind != "OPEN"
    )


def _has_content(run: Sequence[Token]) -> bool:
    return any(token.is_content for token in run)


def _is_duration(run: Clause) -> bool:
    """Whether "over" leads to a stretch of time."""
    first = next((t for t in run if t.role not in ("filler", "latest")), None)
    return bool(
        first and (first.role == "years" or (first.role == "period" and first.value.through))
    )


def _operations(run: Clause) -> list[tuple[int, Across]]:
    years = next((token.value for token in run if token.role == "years"), None)
    return [
        (at, Across(operation=_OPERATIONS[token.role], years=years))
        for at, token in enumerate(run)
        if token.role in _OPERATIONS
    ]


def _split(tokens: Clause) -> tuple[list[Clause], list[Token]]:
    runs: list[Clause] = [[]]
    separators = []
    for token in tokens:
        if token.role in _SEPARATORS or token.role == "SUBTRACT":
            runs.append([])
            separators.append(token)
        else:
            runs[-1].append(token)
    return runs, separators


def _asides_folded(clause: Clause) -> Clause:
    """Make "excluding a and b" one token, which carries the tokens of what is excluded."""
    folded: Clause = []
    aside: Clause | None = None
    for token in clause:
        ends = token.role in (
            "comma",
            "close",
            "period",
            "company",
            "share",
            *ARITHMETIC,
            *_OPERATIONS,
        )
        if token.role in _ASIDES and token.value is None:
            aside = []
            folded.append(replace(token, value=aside))
        elif aside is not None and not (ends and (_has_content(aside) or token.role == "comma")):
            aside.append(token)
        else:
            aside = None
            folded.append(token)
    return folded


def _without_plain_brackets(clause: Clause) -> Clause:
    """Brackets matter only around arithmetic. Unmatched ones are dropped too."""
    kept, opened = set(), []
    for at, token in enumerate(clause):
        if token.role == "open":
            opened.append(at)
        elif token.role == "close" and opened:
            start = opened.pop()
            inside = clause[start + 1 : at]
            if has(inside, *ARITHMETIC, "share") and sum(t.is_content for t in inside) > 1:
                kept |= {start, at}
    return [
        replace(t, role="aside") if t.role in ("open", "close") and at not in kept else t
        for at, t in enumerate(clause)
    ]


def _with_steps(clause: Clause) -> Clause:
    """Mark each operator that follows a comma, "and" or "then", and each comma of a list."""
    marked: Clause = []
    for at, token in enumerate(clause):
        lead = len(marked)
        while lead and marked[lead - 1].role in ("comma", "and", "filler"):
            lead -= 1
        paused = any(t.role in ("comma", "and") or t.keys == ("then",) for t in marked[lead:])
        stepping = token.role in _SIGNS or token.keys in (("add",), ("adding",))
        everyday = token.keys in _EVERYDAY - {("over",), ("times",)}
        if stepping and paused and not everyday and _has_content(marked[:lead]):
            marked[lead:] = [replace(token, role="THEN", value=_SIGNS.get(token.role, "+"))]
        elif token.role == "comma" and _is_listing(clause, at):
            marked.append(replace(token, value="list"))
        else:
            marked.append(token)
    return marked


def _is_listing(clause: Clause, comma: int) -> bool:
    """Whether the comma is the first of "a, b and c"."""
    following = [token for token in clause[comma + 1 :] if token.role != "filler"]
    end = next(
        (at for at, t in enumerate(following) if not t.is_content and t.role != "comma"), None
    )
    listed = end is not None and following[end].role in ("and", "versus")
    return bool(listed and comma and clause[comma - 1].is_content and _has_content(following[end:]))


def _with_links(clause: Clause) -> Clause:
    """Find the word that joins the two lines of "ratio of a to b" or "share of b that is a"."""
    for at, token in enumerate(clause):
        if token.role == "divide":
            clause = _linked(clause, at, [({"by"}, "over")])
        elif token.role == "subtract":
            linked = _linked(clause, at, [({"from"}, "FROM")])
            if linked != clause:
                clause = [*linked[:at], replace(token, role="SUBTRACT"), *linked[at + 1 :]]
        elif (
            token.role == "share"
            and not _has_content(clause[:at])
            and not has(clause[:at], "close")
        ):
            clause = _linked(clause, at, _SHARE_LINKS)
        elif token.role == "ratio" and (linked := _linked(clause, -1, _RATIO_LINKS)) != clause:
            clause = [*linked[:at], replace(token, role="filler"), *linked[at + 1 :]]
    for at, (before, token) in enumerate(pairwise(clause), 1):
        measures = before.role == "measure" and has(clause[at + 1 : at + 2], "measure")
        if token.keys == ("to",) and measures:
            clause = [*clause[:at], replace(token, role="TO"), *clause[at + 1 :]]
    return clause


_SHARE_LINKS = (
    ({"link"}, "LINK"),
    ({"to", "over", "versus", "among", "out", "within"}, "TO"),
    ({"from", "spend", "paid"}, "LINK"),
)
_RATIO_LINKS = (({"to", "versus"}, "TO"),)


def _linked(clause: Clause, opener: int, links: Sequence[tuple[set[str], str]]) -> Clause:
    """Give its role to the first of the linking words that has a line on each side."""
    for words, role in links:
        for at in range(opener + 1, len(clause)):
            token = clause[at]
            fits = token.role in words or (len(token.keys) == 1 and token.keys[0] in words)
            if fits and _has_content(clause[opener + 1 : at]) and _has_content(clause[at + 1 :]):
                return [*clause[:at], replace(token, role=role), *clause[at + 1 :]]
    return clause
