"""A clause as a tree of lines and operations. It is split at its loosest operator, and each side
is read in turn, so that any run of words reads as something."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from lazarus.finance.catalogue import Catalogue
from lazarus.question.lines import read_line
from lazarus.question.runs import (
    EVERYDAY,
    OPERATIONS,
    Run,
    after_first_measure,
    cut_at,
    find_link,
    has_sides,
    is_operator,
    split_riders,
    top_level,
    unbracketed,
    without,
)
from lazarus.question.subject import (
    OVER_TIME,
    Across,
    Arithmetic,
    Group,
    Line,
    Node,
    Number,
)
from lazarus.question.tokens import Token, has, has_content, values
from lazarus.question.trees import adds_alike, applied, by_precedence, sharing_scope, side_by_side

_SIGNS = {"plus": "+", "minus": "-", "times": "*", "over": "/", "subtract": "-", "share": "%"}
_COMPARING = frozenset({"versus", "higher", "lower", "better", "worse"})


@dataclass(frozen=True)
class SubjectReader:
    catalogue: Catalogue

    def read(self, run: Run) -> Node:
        run = unbracketed(run)
        readings: tuple[Callable[[Run], Node | None], ...] = (
            self._steps, self._commanded, self._share, self._compared, self._chain, self._ratio,
            self._listed,
        )  # fmt: skip
        return next(filter(None, (reading(run) for reading in readings)), None) or self._term(run)

    def _steps(self, run: Run) -> Node | None:
        """In "a less b, divided by c", an operator after a pause takes all that came before it."""
        for at in reversed(top_level(run)):
            token, paused = run[at], at and run[at - 1].key in (",", "and", "then")
            is_step = token.role in _SIGNS or token.key in ("add", "adding")
            if is_step and paused and token.key != "per" and has_sides(run, at):
                return self._binary(_SIGNS.get(token.role, "+"), run[:at], run[at + 1 :])
        return None

    def _commanded(self, run: Run) -> Node | None:
        """ "Divide a by b", "subtract b from a", and "a with b added back"."""
        for at, token in enumerate(run):
            if token.role == "divide" and (by := find_link(run, at, {"by"})):
                return self._binary("/", without(run[:by], at), run[by + 1 :])
            if token.role == "subtract" and (source := find_link(run, at, {"from"})):
                return self._binary("-", run[source + 1 :], without(run[:source], at))
            if token.role in ("added", "deducted") and (
                start := find_link(run[:at], -1, {"with", "after"})
            ):
                role = "plus" if token.role == "added" else "minus"
                sign = replace(token, role=role, keys=(role,))
                return self.read([*run[:start], sign, *without(run, at)[start + 1 :]])
        return None

    def _share(self, run: Run) -> Node | None:
        at = next((at for at in top_level(run) if run[at].role == "share"), None)
        if at is None or not has_content(run[at + 1 :]):
            return None
        outer, inner = _outer_operations(run, at)
        at = inner.index(run[at])
        whole = self._whole(inner)
        if has_content(inner[:at]):
            node = self._binary("%", inner[:at], inner[at + 1 :])
        elif link := find_link(inner, at, {"link"}) or find_link(
            inner, at, {"from", "spend", "paid", "due"}
        ):
            node = self._binary("%", inner[link:], without(inner[:link], at))
        elif link := find_link(inner, at, {"to", "over", "versus", "among", "out", "within", "in"}):
            node = self._binary("%", without(inner[:link], at), inner[link + 1 :])
        elif link := after_first_measure(inner, at):
            node = self._binary("%", inner[link:], without(inner[:link], at))
        else:
            node = applied(Across(operation="share"), self.read(without(inner, at)))
        return _wrapped(outer, replace(node, whole=whole), run)

    def _compared(self, run: Run) -> Node | None:
        cuts = [at for at in top_level(run) if run[at].role in _COMPARING]
        pieces = cut_at(run, [at for at in cuts if run[at].role == "versus"] or cuts)
        if len(pieces) < 2 or has(run, "difference", "ratio"):
            return None
        return self._group(pieces)

    def _chain(self, run: Run) -> Node | None:
        """Units settle precedence, since "a less b over c" is said both ways."""
        cuts = [at for at in top_level(run) if is_operator(run, at)]
        pieces = cut_at(run, cuts, elided=True)
        if len(pieces) < 2:
            return None
        signs = [_SIGNS[run[run.index(piece[0]) - 1].role] for piece in pieces[1:]]
        moved = [
            t for t in run if t.role in ("up", "down", "improve", "worsen") and t in pieces[-1][-4:]
        ]
        operands = side_by_side(
            [self.read([t for t in piece if t not in moved]) for piece in pieces]
        )
        usual, spoken = by_precedence(operands, signs, "+-"), by_precedence(operands, signs, "*/")
        node = spoken if not adds_alike(usual) and adds_alike(spoken) else usual
        is_name = all(run[at].key in EVERYDAY for at in cuts)
        return _wrapped(moved, replace(node, whole=self._whole(run) if is_name else None), run)

    def _ratio(self, run: Run) -> Node | None:
        """ "The ratio of a to b", "a to b", "a covers b" and "b is covered by a"."""
        for at in top_level(run):
            token = run[at]
            following = [t for t in run[at + 1 :] if t.role not in ("qualifier", "average")]
            is_line = at > 0 and (run[at - 1].role == "measure" or _is_abbreviation(run[at - 1]))
            adjacent = is_line and has(following[:1], "measure")
            divides = token.key == "to" and (adjacent or has(run, "ratio"))
            if (divides or token.role in ("cover", "covered")) and has_sides(run, at):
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
        cuts = [at for at in top_level(run) if run[at].role in ("and", "comma", "versus")]
        pieces = cut_at(run, [at for at in cuts if at < end])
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
        plain, riders = split_riders(run)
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
        parts = side_by_side([self.read(left), self.read(right)])
        return sharing_scope(Arithmetic(operator=operator, parts=parts))

    def _group(self, pieces: Sequence[Run]) -> Node:
        read = (self.read(piece) for piece in pieces)
        # "Were sales larger in Japan" is cut again, and its parts belong to this one list.
        nodes = [part for n in read for part in (_spread(n) if _is_compared(n, pieces) else [n])]
        # "... and send it over" names no line.
        named = [
            n for n in nodes if not isinstance(n, Line) or n.identity or n.periods or n.companies
        ]
        return sharing_scope(Group(parts=side_by_side(named))) if named[1:] else (named or nodes)[0]


def _is_abbreviation(token: Token) -> bool:
    return token.role == "word" and token.text.isupper()


def _is_compared(node: Node, pieces: Sequence[Run]) -> bool:
    return isinstance(node, Group) and not node.whole and len(pieces) > 1


def _spread(group: Node) -> list[Node]:
    """Its parts, each with the periods and companies that were the group's."""
    first, *rest = group.parts
    periods, companies = first.periods or group.periods, first.companies or group.companies
    return [replace(first, periods=periods, companies=companies), *rest]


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
