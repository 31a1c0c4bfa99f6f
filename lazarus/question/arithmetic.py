"""A clause as a tree of lines and operations. It is split at its loosest operator, and each side
is read in turn, so that any run of words reads as something."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from lazarus.finance.catalogue import Catalogue
from lazarus.question.lines import read_line
from lazarus.question.subject import (
    OVER_TIME,
    Across,
    Arithmetic,
    Group,
    Line,
    Node,
    Number,
    Operation,
)
from lazarus.question.tokens import ARITHMETIC, Token, has, has_content, values

Run = Sequence[Token]
_SIGNS = {"plus": "+", "minus": "-", "times": "*", "over": "/", "subtract": "-", "share": "%"}
OPERATIONS: dict[str, Operation] = {
    "change": "change", "up": "change", "down": "change", "improve": "change", "worsen": "change",
    "growth": "growth", "faster": "growth", "slower": "growth", "cagr": "cagr",
    "average": "average", "total": "total", "difference": "difference", "ratio": "ratio",
    "margin": "margin",
}  # fmt: skip
_COMPARING = frozenset({"versus", "higher", "lower", "better", "worse"})
#: Operators that are also ordinary words, so that a row may have one in its name.
_EVERYDAY = frozenset({"over", "per", "x", "times", "relative to", "/", "+", "less", "net of"})
_STRENGTHS = ("change", "growth", "cagr")


@dataclass(frozen=True)
class SubjectReader:
    catalogue: Catalogue

    def read(self, run: Run) -> Node:
        run = _unbracketed(run)
        readings: tuple[Callable[[Run], Node | None], ...] = (
            self._steps, self._commanded, self._share, self._compared, self._chain, self._ratio,
            self._listed,
        )  # fmt: skip
        return next(filter(None, (reading(run) for reading in readings)), None) or self._term(run)

    def _steps(self, run: Run) -> Node | None:
        """In "a less b, divided by c", an operator after a pause takes all that came before it."""
        for at in reversed(_top_level(run)):
            token, paused = run[at], at and run[at - 1].key in (",", "and", "then")
            is_step = token.role in _SIGNS or token.key in ("add", "adding")
            if is_step and paused and token.key != "per" and _has_sides(run, at):
                return self._binary(_SIGNS.get(token.role, "+"), run[:at], run[at + 1 :])
        return None

    def _commanded(self, run: Run) -> Node | None:
        """ "Divide a by b", "subtract b from a", and "a with b added back"."""
        for at, token in enumerate(run):
            if token.role == "divide" and (by := _find(run, at, {"by"})):
                return self._binary("/", _without(run[:by], at), run[by + 1 :])
            if token.role == "subtract" and (source := _find(run, at, {"from"})):
                return self._binary("-", run[source + 1 :], _without(run[:source], at))
            if token.role in ("added", "deducted") and (
                start := _find(run[:at], -1, {"with", "after"})
            ):
                role = "plus" if token.role == "added" else "minus"
                sign = replace(token, role=role, keys=(role,))
                return self.read([*run[:start], sign, *_without(run, at)[start + 1 :]])
        return None

    def _share(self, run: Run) -> Node | None:
        at = next((at for at in _top_level(run) if run[at].role == "share"), None)
        if at is None or not has_content(run[at + 1 :]):
            return None
        outer, inner = _outer_operations(run, at)
        at = inner.index(run[at])
        whole = self._whole(inner)
        if has_content(inner[:at]):
            node = self._binary("%", inner[:at], inner[at + 1 :])
        elif link := _find(inner, at, {"link"}) or _find(
            inner, at, {"from", "spend", "paid", "due"}
        ):
            node = self._binary("%", inner[link:], _without(inner[:link], at))
        elif link := _find(inner, at, {"to", "over", "versus", "among", "out", "within", "in"}):
            node = self._binary("%", _without(inner[:link], at), inner[link + 1 :])
        elif link := _after_first_measure(inner, at):
            node = self._binary("%", inner[link:], _without(inner[:link], at))
        else:
            node = applied(Across(operation="share"), self.read(_without(inner, at)))
        return _wrapped(outer, replace(node, whole=whole), run)

    def _compared(self, run: Run) -> Node | None:
        cuts = [at for at in _top_level(run) if run[at].role in _COMPARING]
        pieces = _pieces(run, [at for at in cuts if run[at].role == "versus"] or cuts)
        if len(pieces) < 2 or has(run, "difference", "ratio"):
            return None
        return self._group(pieces)

    def _chain(self, run: Run) -> Node | None:
        """Units settle precedence, since "a less b over c" is said both ways."""
        cuts = [at for at in _top_level(run) if _is_operator(run, at)]
        pieces = _pieces(run, cuts, elided=True)
        if len(pieces) < 2:
            return None
        signs = [_SIGNS[run[run.index(piece[0]) - 1].role] for piece in pieces[1:]]
        moved = [
            t for t in run if t.role in ("up", "down", "improve", "worsen") and t in pieces[-1][-4:]
        ]
        operands = _beside([self.read([t for t in piece if t not in moved]) for piece in pieces])
        usual, spoken = _grouped(operands, signs, "+-"), _grouped(operands, signs, "*/")
        node = spoken if not _adds_alike(usual) and _adds_alike(spoken) else usual
        is_name = all(run[at].key in _EVERYDAY for at in cuts)
        return _wrapped(moved, replace(node, whole=self._whole(run) if is_name else None), run)

    def _ratio(self, run: Run) -> Node | None:
        """ "The ratio of a to b", "a to b", "a covers b" and "b is covered by a"."""
        for at in _top_level(run):
            token = run[at]
            following = [t for t in run[at + 1 :] if t.role not in ("qualifier", "average")]
            adjacent = has(run[max(0, at - 1) : at], "measure") and has(following[:1], "measure")
            divides = token.key == "to" and (adjacent or has(run, "ratio"))
            if (divides or token.role in ("cover", "covered")) and _has_sides(run, at):
                outer, inner = _outer_operations(run, at)
                inner = [t for t in inner if t.role != "ratio"]
                cut = inner.index(token)
                sides = [inner[:cut], inner[cut + 1 :]][:: -1 if token.role == "covered" else 1]
                node = replace(self._binary("/", *sides), whole=self._whole(run))
                return _wrapped([t for t in outer if t.role != "ratio"], node, run)
        return None

    def _listed(self, run: Run) -> Node | None:
        end = next(
            (at for at, t in enumerate(run) if t.role in ("excluding", "including")), len(run)
        )
        cuts = [at for at in _top_level(run) if run[at].role in ("and", "comma", "versus")]
        pieces = _pieces(run, [at for at in cuts if at < end])
        if len(pieces) < 2:
            return None
        first = next(at for at, token in enumerate(run) if token.is_content)
        outer = [t for t in run[:first] if t.role in OPERATIONS and _is_plural(t, run)]
        # "Average a and average b" are two averages.
        outer = [t for t in outer if not has(run[first:], t.role) or t.role == "total"]
        outer += [t for t in pieces[-1][-4:] if t.key in ("combined", "together", "added together")]
        # "How much did a and b grow" asks it of both.
        last = max(at for at, token in enumerate(run) if token.is_content)
        if not any(OPERATIONS.get(t.role) in OVER_TIME for t in run[first:last]):
            outer += [
                t
                for t in run[last:]
                if t.role in ("change", "growth", "up", "down") and _is_verb(t, run)
            ]
        node = self._group([[t for t in piece if t not in outer] for piece in pieces])
        whole = self._whole([t for t in run if t not in outer])
        return _wrapped(outer, replace(node, whole=whole), run)

    def _term(self, run: Run) -> Node:
        """One line or number, with the operations that are named before it and after it."""
        content = [token for token in run if token.is_content]
        if len(content) == 1 and content[0].role == "number":
            quantity = content[0].value
            return Number(amount=abs(quantity.amount), unit=quantity.unit or "")
        plain, riders = _split_riders(run)
        line = read_line(plain, self.catalogue)
        for role, rider in riders:
            node = self.read(rider)
            found = tuple(line for line in node.lines() if line.words)
            line = line.with_riders(found, excluded=role == "excluding")
        first = plain.index(content[0]) if content and content[0] in plain else len(plain)
        before = [t for t in plain[:first] if t.role in OPERATIONS]
        after = [t for t in plain[first:] if t.role in OPERATIONS]
        # "How much did average debt change" is the change of an average.
        verb_last = has(before[-1:], "average") and has(after[-1:], "change", "up", "down")
        order = [*before[::-1], *after] if verb_last else [*after, *before[::-1]]
        node = line
        for count, token in enumerate(order, 1):
            named = [t for t in plain if t not in order[count:]]
            whole = replace(self._whole(named), excluded=line.excluded, included=line.included)
            node = replace(_wrapped([token], node, plain), whole=whole)
        return node

    def _whole(self, run: Run) -> Line:
        return replace(read_line(run, self.catalogue, literal=True), periods=(), companies=())

    def _binary(self, operator: str, left: Run, right: Run) -> Node:
        parts = _beside([self.read(left), self.read(right)])
        return _joined(Arithmetic(operator=operator, parts=parts))

    def _group(self, pieces: Sequence[Run]) -> Node:
        read = (self.read(piece) for piece in pieces)
        # "Were sales larger in Japan" is cut again, and its parts belong to this one list.
        nodes = [part for n in read for part in (_spread(n) if _is_compared(n, pieces) else [n])]
        # "... and send it over" names no line.
        named = [
            n for n in nodes if not isinstance(n, Line) or n.identity or n.periods or n.companies
        ]
        return _joined(Group(parts=_beside(named))) if named[1:] else (named or nodes)[0]


def _is_compared(node: Node, pieces: Sequence[Run]) -> bool:
    return isinstance(node, Group) and not node.whole and len(pieces) > 1


def _spread(group: Node) -> list[Node]:
    """Its parts, each with the periods and companies that were the group's."""
    first, *rest = group.parts
    periods, companies = first.periods or group.periods, first.companies or group.companies
    return [replace(first, periods=periods, companies=companies), *rest]


def applied(operation: Across, node: Node) -> Node:
    """An operation on a node, whose periods and companies become the operation's."""
    periods = sorted({*operation.periods, *node.periods}, key=lambda period: period.span)
    companies = {company.name: company for company in (*operation.companies, *node.companies)}
    operation = replace(operation, periods=tuple(periods), companies=tuple(companies.values()))
    if isinstance(node, Across):
        kinds = {operation.operation, node.operation}
        if len(kinds) == 1 or (kinds & OVER_TIME and kinds <= OVER_TIME | {"total"}):
            # "Growth rate of the increase" and "grew in total" are one operation each.
            kept = max(kinds, key=lambda kind: kind in _STRENGTHS and _STRENGTHS.index(kind) + 1)
            years = operation.years or node.years
            return replace(
                operation, operation=kept, years=years, parts=node.parts, whole=node.whole
            )
    return replace(operation, parts=(replace(node, periods=(), companies=()),))


def _wrapped(tokens: Run, node: Node, run: Run) -> Node:
    """The node under the operation of each token, the last of them innermost."""
    years = next(iter(values(run, "years")), None)
    for token in reversed(tokens):
        node = applied(Across(operation=OPERATIONS[token.role], years=years), node)
    return node


def _outer_operations(run: Run, cut: int) -> tuple[list[Token], list[Token]]:
    """Those that apply to a whole quotient, as in "change in a as a share of b", and the rest."""
    content = [at for at, token in enumerate(run) if token.is_content]
    spans_time = has(run, "years") or any(p.through for p in values(run, "period"))
    roles = {"change", "up", "down", "improve", "worsen", "difference", "growth"}
    roles |= {"average"} if spans_time else set()
    ends = [*run[: min(content[0], cut)], *run[content[-1] + 1 :]]
    outer = [token for token in ends if token.role in roles]
    return outer, [token for token in run if token not in outer]


def _is_plural(token: Token, run: Run) -> bool:
    """Whether it governs a whole list. The "total" of "total a and b" may be part of a's name."""
    following = run[run.index(token) + 1 :][:1]
    return token.key != "total" or (bool(following) and following[0].key in ("of", "for"))


def _is_verb(token: Token, run: Run) -> bool:
    """In "sales and profit growth", the growth may be the profit's alone."""
    return any(t.key in ("did", "have", "has") for t in run[: run.index(token)])


def _split_riders(run: Run) -> tuple[list[Token], list[tuple[str, list[Token]]]]:
    """The line's own tokens, and what it is to exclude or include."""
    plain: list[Token] = []
    riders: list[tuple[str, list[Token]]] = []
    is_open = False
    for token in run:
        ends = token.role in ("comma", "period", "company") or token.role in OPERATIONS
        if token.role in ("excluding", "including"):
            riders.append((token.role, []))
            is_open = True
        elif is_open and not (ends and has_content(riders[-1][1])):
            riders[-1][1].append(token)
        else:
            is_open = False
            plain.append(token)
    return (plain, riders) if has_content(plain) else (list(run), [])


def _top_level(run: Run) -> list[int]:
    places, depth = [], 0
    for at, token in enumerate(run):
        depth += (token.role == "open") - (token.role == "close" and depth > 0)
        places += [at] if depth == 0 else []
    return places


def _unbracketed(run: Run) -> Run:
    """Without brackets that hold all of its content."""
    opens = next((at for at, token in enumerate(run) if token.role == "open"), None)
    if opens is None:
        return run
    outside = _top_level(run)
    if any(run[at].is_content or run[at].role in ARITHMETIC for at in outside):
        return run
    closes = next((at for at in outside if at > opens), len(run))
    return _unbracketed([token for at, token in enumerate(run) if at not in (opens, closes)])


def _is_operator(run: Run, at: int) -> bool:
    token = run[at]
    if token.role not in ARITHMETIC | {"subtract"}:
        return False
    following = next((t for t in run[at + 1 :] if t.role not in ("function", "filler")), None)
    is_time = following is not None and (
        following.role in ("years", "quarters", "months", "last_days", "latest", "trailing")
        or (following.role == "period" and (following.value.through or token.key != "/"))
    )
    is_source = token.key == "per" and at + 1 < len(run) and run[at + 1].key in ("the", "its")
    return token.key not in _EVERYDAY or (_has_sides(run, at) and not (is_time or is_source))


def _has_sides(run: Run, at: int) -> bool:
    return has_content(run[:at]) and has_content(run[at + 1 :])


def _pieces(run: Run, cuts: Sequence[int], *, elided: bool = False) -> list[list[Token]]:
    """Cut only where each side names something. With `elided`, a period or company is enough."""

    def names(piece: Run) -> bool:
        return has_content(piece) or (elided and has(piece, "period", "company"))

    pieces: list[list[Token]] = [[]]
    for at, token in enumerate(run):
        end = next((cut for cut in cuts if cut > at), len(run))
        if at in cuts and names(pieces[-1]) and names(run[at + 1 : end]):
            pieces.append([])
        else:
            pieces[-1].append(token)
    return pieces if has_content(run) else [list(run)]


def _find(run: Run, opener: int, links: set[str]) -> int | None:
    """The first of these words or roles that has a line between the opener and it, and after it."""
    for at in range(opener + 1, len(run)):
        fits = run[at].role in links or run[at].key in links
        follows = has_content(run[at + 1 :]) or has(run[at + 1 :], "due_year")
        if fits and has_content(run[opener + 1 : at]) and follows:
            return at
    return None


def _after_first_measure(run: Run, opener: int) -> int | None:
    """In "what share of cash flow was returned as dividends", any verb links the two measures."""
    first, *later = [at for at in range(opener, len(run)) if run[at].role == "measure"] or [0]
    return first + 1 if later and later[0] > first + 1 else None


def _without(run: Run, at: int) -> list[Token]:
    return [*run[:at], *run[at + 1 :]]


def _joined(node: Node) -> Node:
    """Periods or companies that only one part names are those of all the parts."""
    dated = [part for part in node.parts if part.periods]
    # "Average assets of 2021 and 2022" needs its periods for itself.
    if len(dated) == 1 and not (isinstance(node, Arithmetic) and _spans_time(dated[0])):
        parts = tuple(replace(part, periods=()) for part in node.parts)
        node = replace(node, parts=parts, periods=dated[0].periods)
    owned = [part for part in node.parts if part.companies]
    if len(owned) == 1:
        parts = tuple(replace(part, companies=()) for part in node.parts)
        node = replace(node, parts=parts, companies=owned[0].companies)
    return node


def _spans_time(node: Node) -> bool:
    return isinstance(node, Across) and node.operation not in ("margin", "total")


def _beside(nodes: Sequence[Node]) -> tuple[Node, ...]:
    """Fill each elided line from its neighbour, and let the others know theirs."""
    lines = [line for node in nodes for line in node.lines() if line.identity]
    return tuple(_with_neighbour(node, lines) for node in nodes)


def _with_neighbour(node: Node, lines: Sequence[Line]) -> Node:
    if isinstance(node, Across) and node.operation == "total":
        return replace(node, parts=(_with_neighbour(node.parts[0], lines),))
    others = [other for other in lines if other is not node]
    if not isinstance(node, Line) or not others:
        return node
    if not node.identity:
        return replace(others[0], periods=node.periods, companies=node.companies, due=node.due)
    if node.measure is None:
        return replace(node, beside=next((o for o in reversed(others) if o.measure), None))
    earlier = lines[: lines.index(node)] if node in lines else []
    narrower = [o for o in earlier if o.narrowing and o.measure not in (None, node.measure)]
    is_whole = node.narrowing or node.says("total", "consolidated", "overall", "company")
    return replace(node, beside=narrower[0]) if narrower and not is_whole else node


def _grouped(operands: Sequence[Node], signs: Sequence[str], loosest: str) -> Node:
    """Split at the last of the loosest operators, so that equals run from left to right."""
    if not signs:
        return operands[0]
    at = max((at for at, sign in enumerate(signs) if sign in loosest), default=len(signs) - 1)
    left = _grouped(operands[: at + 1], signs[:at], loosest)
    right = _grouped(operands[at + 1 :], signs[at + 1 :], loosest)
    return _joined(Arithmetic(operator=signs[at], parts=(left, right)))


def _adds_alike(node: Node) -> bool:
    sums = (n for n in node.walk() if isinstance(n, Arithmetic) and n.operator in "+-")
    return all(_is_amount(n.parts[0]) == _is_amount(n.parts[1]) for n in sums)


def _is_amount(node: Node) -> bool:
    """Whether it is money, which cannot be added to a ratio."""
    match node:
        case Line(measure=measure):
            return measure is None or measure.unit == "usd"
        case Arithmetic(operator="/" | "%", parts=(left, right)):
            return _is_amount(left) and not _is_amount(right)
        case Arithmetic(operator="*", parts=parts):
            return any(map(_is_amount, parts))
        case Across(operation="growth" | "cagr" | "margin" | "ratio" | "share"):
            return False
    return bool(node.parts) and _is_amount(node.parts[-1])
