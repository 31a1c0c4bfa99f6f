"""The asker's own formulas, and the names that they define."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from lazarus.question.arithmetic import SubjectReader
from lazarus.question.clauses import is_formula
from lazarus.question.runs import Run
from lazarus.question.subject import OVER_TIME, Across, Arithmetic, Line, Node
from lazarus.question.tokens import ARITHMETIC, has, has_content
from lazarus.text.function_words import SPEAKERS
from lazarus.text.words import Key

_IMPERATIVES = frozenset({"take", "use", "let", "say", "assume", "suppose", "with", "if", "given"})
_COPULAS = frozenset({"is", "are", "being", "be", "as", "mean"})


def split_definition(run: Run) -> list[tuple[Run, Run]]:
    """Each (name, formula) of a clause. The name is empty where it gives only a formula."""
    marks = [at for at in range(len(run)) if _defines(run, at)]
    if not marks:
        return [_called(run)]
    for mark in marks[1:]:  # "a is b plus c and d is e"
        ands = [at for at in range(marks[0] + 1, mark) if run[at].role in ("and", "comma")]
        if ands and has_content(run[marks[0] : ands[-1]]):
            return [*split_definition(run[: ands[-1]]), *split_definition(run[ands[-1] + 1 :])]
    first = marks[0]
    # "Our committee measures leverage as ...": the name is the last noun phrase.
    owner = max((at for at in range(first) if run[at].role == "definer"), default=-1)
    return [(_without_opener(run[owner + 1 : first]), run[first + 1 :])]


def _defines(run: Run, at: int) -> bool:
    token, name, formula = run[at], run[:at], run[at + 1 :]
    if token.role == "define":
        return has_content(formula)
    if token.key not in _COPULAS or not (has_content(name) and has_content(formula)):
        return False
    last = max((i for i, t in enumerate(name) if t.role in ("and", "comma")), default=0)
    is_asking = has(name, "share", "multiple", "figure", "count") or name[0].key in ("what", "how")
    is_introduced = has(name, "definer")
    return not (is_asking or has(name[last:], *ARITHMETIC)) and (
        is_introduced or is_formula(formula)
    )


def _called(run: Run) -> tuple[Run, Run]:
    """ "Call net debt total debt less cash" has no word between the name and the formula."""
    calls = next((at for at, token in enumerate(run[:3]) if token.key == "call"), None)
    if calls is None:
        return (), _without_opener(run)
    rest = run[calls + 1 :]
    for at, (left, right) in enumerate(pairwise(rest), 1):
        is_before = not has(rest[:at], *ARITHMETIC)
        if (
            is_before
            and has([left], "measure", "margin", "ratio")
            and has([right], "measure", "total")
        ):
            return rest[:at], rest[at:]
        if not is_before and left.is_content and right.key in ("the", "a", "my", "our"):
            return rest[at:], rest[:at]
    return (), rest


def _without_opener(run: Run) -> Run:
    """Without the "I just use", "taking" or "let" that leads up to the first line."""
    first = next((at for at, t in enumerate(run) if t.role in ("measure", "number")), None)
    is_led = bool(run) and (run[0].key in SPEAKERS | _IMPERATIVES or run[0].key.endswith("ing"))
    if first is None or not is_led or has(run[:first], *ARITHMETIC):
        return run
    return [token for at, token in enumerate(run) if at >= first or token.role != "word"]


class Definitions:
    """Files each formula under the line that it defines."""

    def __init__(self, reader: SubjectReader, asks: Sequence[Node]) -> None:
        self._reader = reader
        self.asks = list(asks)
        self.formulas: dict[Key, Node] = {}

    def add(self, name: Run, formula: Run, near: int | None = None) -> None:
        """`near` is where the bracket opens, for a formula in brackets after its name."""
        node = _as_arithmetic(self._reader.read(formula))
        named = self._reader.read(name) if has_content(name) else None
        is_bare = all(len(line.words) == 1 and not line.measure for line in node.lines())
        is_total = any(line.says("total") for ask in self.asks for line in ask.lines())
        if named is None and self.asks and (isinstance(node, Line) or (is_bare and is_total)):
            return  # "I mean the liability" and "operating plus finance" are glosses
        if named and not self.asks:
            self.asks.append(named)
        targets = self._targets(named, near)
        if isinstance(named, Line) and isinstance(node, Line) and targets[1:]:
            targets = [named]  # "we treat leases as debt" is not the whole question
        # In "debt to equity (loans over equity)", the formula is not the equity's.
        is_whole = (
            near
            and len(self.asks[0].lines() if self.asks else ()) > 1
            and any(line.identity == targets[0].identity for line in node.lines() if targets)
        )
        first = next(iter(self.asks), None)
        if near and isinstance(first, Arithmetic) and first.operator == "%" and _is_quotient(node):
            self.asks = [replace(first, parts=node.parts, whole=None)]  # the share, spelt out
            return
        if is_whole or len({line.identity for line in targets}) != 1:
            self.asks = [node]
            return
        self.formulas[targets[0].identity] = node
        self.asks = [_without_repeated_operation(ask, node, targets[0]) for ask in self.asks]

    def _targets(self, named: Node | None, near: int | None) -> list[Line]:
        asked = [line for ask in self.asks for line in ask.lines()]
        known = [*asked, *(line for node in self.formulas.values() for line in node.lines())]
        if named is None:
            before = [line for line in known if near and line.words and _start(line) < near]
            return [max(before, key=_start)] if before else asked
        names = named.lines()
        if len(names) != 1:  # "debt to EBITDA is ..." defines all that is asked
            return []
        same = [line for line in known if line.identity == names[0].identity]
        same = same or list(_called_alike(names[0], known))
        # It may be a line of a standard formula that is asked for.
        is_operand = names[0].measure and any(line.measure for line in known)
        return same or (names if is_operand else asked)


def _as_arithmetic(node: Node) -> Node:
    """The operators of a formula are meant as such, and are no words of a row's name."""
    is_name = isinstance(node, Arithmetic) and node.whole and node.whole.says("per")
    whole = None if isinstance(node, Arithmetic) and not is_name else node.whole
    return replace(node, whole=whole, parts=tuple(map(_as_arithmetic, node.parts)))


def _is_quotient(node: Node) -> bool:
    return isinstance(node, Arithmetic) and node.operator in ("/", "%")


def _start(line: Line) -> int:
    heads = [word for word in line.words if word.standing in ("name", "head")]
    return min(word.span[0] for word in heads or line.words)


def _called_alike(name: Line, lines: Sequence[Line]) -> Iterator[Line]:
    for line in lines:
        if name.measure or line.measure:
            if line.measure is name.measure:
                yield line
        elif set(line.identity) & set(name.identity):
            yield line


def _without_repeated_operation(ask: Node, formula: Node, defined: Line) -> Node:
    """In "the capex gap: a minus b", the formula is the gap itself."""
    ask = replace(ask, whole=None)
    if not isinstance(ask, Across) or ask.lines() != [defined]:
        return ask
    done = {node.operation for node in formula.walk() if isinstance(node, Across)}
    years = {period.year for node in formula.walk() for period in node.periods}
    is_repeated = ask.operation in ("difference", "ratio", "margin", "share") or (
        ask.operation in OVER_TIME and (len(years) > 1 or ask.operation in done)
    )
    inner = _without_repeated_operation(ask.parts[0], formula, defined)
    if is_repeated:
        return replace(inner, periods=ask.periods[-1:], companies=ask.companies)
    return replace(ask, parts=(inner,))
