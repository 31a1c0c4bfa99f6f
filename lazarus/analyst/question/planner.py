"""Clauses to a plan: which clause asks, which defines, and which only qualifies."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import partial
from itertools import takewhile

from lazarus.analyst.plan import (
    BREAKDOWNS,
    COMPARING,
    OVER_TIME,
    Across,
    Arithmetic,
    Group,
    Line,
    Node,
    Operation,
    Plan,
    Style,
    each_line,
)
from lazarus.analyst.question.clauses import ARITHMETIC, Clause, has
from lazarus.analyst.question.definitions import defining_at, definitions_joined
from lazarus.analyst.question.grammar import applied, parse
from lazarus.analyst.question.lines import narrowed
from lazarus.analyst.question.terms import Terms
from lazarus.analyst.question.tokens import Token, amount_of
from lazarus.finance.concepts import Concept
from lazarus.finance.formulas import Formula
from lazarus.finance.periods import PeriodMention, says_fiscal
from lazarus.text.words import Key
from lazarus.values.search import Scope

_SCALES = {"thousands": 10**3, "millions": 10**6, "billions": 10**9}
_UNITS = ("basis_points", "points", "percent", "days", "multiple", "currency")
_BASES = ("average", "closing")
_COMPARATIVES = {"higher": "excess", "better": "excess", "lower": "shortfall"}


def make_plan(clauses: Sequence[Clause], scope: Scope, terms: Terms) -> Plan | None:
    """None where the clauses ask for no figure, or the grammar cannot read them."""
    draft = _Draft(terms)
    clauses = _with_years_placed(clauses, scope, draft)
    for clause in definitions_joined(clauses):
        if not draft.take(clause):
            return None
    tokens = [token for clause in clauses for token in clause]
    roles = frozenset("either" if token.keys == ("or",) else token.role for token in tokens)
    if roles & BREAKDOWNS and roles & COMPARING and not draft.asks:  # "which segment grew fastest"
        revenue = terms.lexicon.catalogue.measure("Revenues")
        draft.asks.append(Line(text=revenue.name, measure=revenue, named=("revenue",)))
    subject = draft.subject()
    assessment = next((token.value for token in tokens if token.role == "assessment"), None)
    if subject is None and assessment is None:
        return None
    periods = draft.periods or [token.value for token in tokens if token.role == "period"]
    return Plan(
        subject=subject and _as_asked(subject, roles),
        periods=tuple(periods),
        companies=scope.companies,
        roles=roles,
        definitions=draft.definitions,
        using=tuple(draft.using),
        basis=draft.basis,
        assessment=assessment,
        source=draft.source,
        forms=scope.forms,
        tolerance=draft.tolerance,
        style=_style(tokens, terms.text),
        unexplained=tuple(dict.fromkeys(terms.unexplained)),
    )


@dataclass
class _Draft:
    terms: Terms
    asks: list[Node] = field(default_factory=list)
    #: Clauses with no measure: words that narrow the ask, and operations to apply to it.
    asides: list[Line] = field(default_factory=list)
    operations: list[Across] = field(default_factory=list)
    definitions: dict[Key, Node] = field(default_factory=dict)
    #: Formulas, each with the name that its clause gives it, if any.
    formulas: list[tuple[Node | None, Node]] = field(default_factory=list)
    using: list[Line] = field(default_factory=list)
    periods: list[PeriodMention] = field(default_factory=list)
    basis: str = ""
    source: PeriodMention | None = None
    tolerance: Decimal | None = None

    def take(self, clause: Clause) -> bool:
        """False if the clause cannot be read."""
        clause = self._without_using(self._without_tolerance(clause))
        if (at := defining_at(clause)) is not None:
            name, formula = self._node(clause[:at]), self._node(clause[at + 1 :])
            if formula:
                self.periods += [t.value for t in clause[:at] if t.role == "period"]
                self.formulas.append((name, formula))
                return True
        only_excludes = self.asks and has(clause[:1], "excluding") and not has(clause, "comma")
        if only_excludes or not any(token.is_content for token in clause):
            return self._take_aside(clause)
        node = self._node(clause)
        if node is None:
            return False
        if self.asks and _is_formula(node) and len(self.asks) == 1 and not has(clause, "whether"):
            self.formulas.append((None, node))
        else:
            self.asks.append(node)
            self.periods += [t.value for t in clause if t.role == "period"]
        return True

    def subject(self) -> Node | None:
        asks = self._merged(_with_candidates(self.asks))
        for name, formula in self.formulas:
            asks = self._define(asks, name, formula)
        if not asks:
            return None
        subject = asks[0] if len(asks) == 1 else Group(parts=tuple(asks))
        for aside in self.asides:
            subject = each_line(subject, partial(_qualified, by=aside))
        for operation in self.operations:
            subject = applied(operation, subject)
        return subject

    def _node(self, clause: Clause) -> Node | None:
        return parse(self.terms.read(clause)) if any(t.is_content for t in clause) else None

    def _take_aside(self, clause: Clause) -> bool:
        self.periods += [token.value for token in clause if token.role == "period"]
        # A stand-in for the line that it qualifies, which no exclusion may swallow.
        cut = next((at for at, t in enumerate(clause) if t.role == "excluding"), len(clause))
        terminals = self.terms.read([*clause[:cut], Token("word", ("",), 0, 0), *clause[cut:]])
        self.operations += [t.value for t in terminals if t.kind == "BEFORE"]
        lines = [t.value for t in terminals if t.kind == "LINE"]
        self.asides += [replace(line, words=(), text="") for line in lines]
        return True

    def _without_tolerance(self, clause: Clause) -> Clause:
        if not has(clause, "steady", "fluctuate"):
            return clause
        numbers = [token for token in clause if token.role == "number"]
        self.tolerance = amount_of(numbers[0]) if numbers else self.tolerance
        return [token for token in clause if token not in numbers]

    def _without_using(self, clause: Clause) -> Clause:
        """Set aside "using a and b" and "on average balances", which steer a standard formula."""
        formula = self.asks or any(isinstance(token.value, Formula) for token in clause)
        for at, token in enumerate(clause):
            basis = token.keys[:1] in (("on",), ("with",)) and has(clause[at : at + 2], *_BASES)
            listed = token.role == "open" and _lists_lines(clause[at + 1 :])
            if not (token.role == "using" or (formula and (basis or listed))):
                continue
            end = _end_of_rider(clause, at)
            used, rest = clause[at:end], clause[:at] + clause[end:]
            if has(used, *ARITHMETIC, "share"):
                role = "definer" if has(used, "define") else "define"
                return [*clause[:at], replace(token, role=role), *clause[at + 1 :]]
            if (
                formula
                and (has(rest, "measure", "assessment") or self.asks)
                and not has(used, "figure")
            ):
                self.basis = next((t.role for t in used if t.role in _BASES), self.basis)
                lines = [
                    t.value for t in replace(self.terms, glued=False).read(used) if t.kind == "LINE"
                ]
                if all(line.measure for line in lines):
                    self.using += lines
                    return self._without_using(rest)
        return clause

    def _merged(self, asks: Sequence[Node]) -> list[Node]:
        """One ask for each thing asked. A clause with no measure qualifies the one that has."""
        measured = [ask for ask in asks if any(line.measure for line in ask.lines())]
        merged: list[Node] = []
        for ask in asks:
            lines = ask.lines()
            same = [at for at, m in enumerate(merged) if _names(m) == _names(ask)]
            if ask is not (measured or asks)[0] and ask not in measured and isinstance(ask, Line):
                self.asides.append(_as_aside(ask))
            elif same and lines:  # asked again in other words, of which the fuller are kept
                kept = max(merged[same[0]], ask, key=lambda node: len(list(node.walk())))
                merged[same[0]] = replace(kept, periods=kept.periods or merged[same[0]].periods)
            else:
                merged.append(ask)
        return merged

    def _define(self, asks: list[Node], name: Node | None, formula: Node) -> list[Node]:
        """File a formula under the line that it defines, which is asked for if nothing else is."""
        known = [line for node in (*asks, *self.definitions.values()) for line in node.lines()]
        named = name.lines() if name else []
        if name and (not asks or len(named) != 1):
            asks, known = [*asks, name], named
        targets = [line for line in known if len(named) == 1 and _is_called(line, named[0])]
        if not targets and named and named[0].measure and any(line.measure for line in known):
            targets = named  # it may be part of a standard formula that is asked for
        targets = targets or [line for ask in asks for line in ask.lines()]
        if len({line.identity for line in targets}) != 1:
            return [formula]
        self.definitions[targets[0].identity] = formula
        return [_without_repeated_operation(ask, formula) for ask in asks]


def _end_of_rider(clause: Clause, start: int) -> int:
    """A comma ends it, unless only more lines follow: "on average inventory, cost of sales"."""
    for at in range(start + 1, len(clause)):
        role = clause[at].role
        if role in ("close", "company", "period") or (
            role == "comma" and not _lists_lines(clause[at + 1 :])
        ):
            return at
    return len(clause)


def _lists_lines(tokens: Clause) -> bool:
    """Whether, as far as a closing bracket, there are printed lines and nothing else."""
    inside = list(takewhile(lambda token: token.role != "close", tokens))
    return any(isinstance(token.value, Concept) for token in inside) and all(
        token.role in ("filler", "comma", "and", "total", *_BASES)
        or isinstance(token.value, Concept)
        for token in inside
    )


def _with_years_placed(clauses: Sequence[Clause], scope: Scope, draft: _Draft) -> list[Clause]:
    """A year may name a row, as in "due in 2027", or the filing to read, as in "the 2022 10-K"."""
    placed = []
    for clause in clauses:
        clause = list(clause)
        for at, token in enumerate(clause):
            before = [t for t in clause[:at] if t.role != "filler"][-1:]
            if token.role == "period" and has(before, "due") and not token.value.month:
                clause[at] = Token("qualifier", (str(token.value.year),), token.start, token.end)
            elif (
                token.role == "period"
                and len(scope.periods) > 1
                and has(clause[at + 1 : at + 2], "form")
            ):
                draft.source, clause[at] = token.value, replace(token, role="form")
        placed.append(clause)
    return placed


def _with_candidates(asks: Sequence[Node]) -> Sequence[Node]:
    """In "A or B: which had more sales?", the bare names take the other clause's measure."""
    bare = [ask for ask in asks if not any(line.measure for line in ask.lines())]
    if len(asks) != 2 or len(bare) != 1 or not isinstance(bare[0], Group):
        return asks
    (asked,) = (ask for ask in asks if ask is not bare[0])
    parts = (each_line(asked, partial(_named, name)) for name in bare[0].lines())
    return [replace(bare[0], parts=tuple(parts))]


def _named(name: Line, line: Line) -> Line:
    return replace(line, words=name.words + line.words, text=f"{name.text} {line.text}")


def _is_formula(node: Node) -> bool:
    return any(isinstance(part, Arithmetic) for part in node.walk())


def _names(node: Node) -> set[Key]:
    return {line.identity for line in node.lines()}


def _is_called(line: Line, name: Line) -> bool:
    if name.measure or line.measure:
        return line.measure is name.measure
    return bool({*line.words} & {*name.words})


def _without_repeated_operation(ask: Node, formula: Node) -> Node:
    """In "the capex gap: a minus b", the formula is the gap itself."""
    if not isinstance(ask, Across):
        return ask
    done = {node.operation for node in formula.walk() if isinstance(node, Across)}
    spans_time = (
        ask.operation in OVER_TIME and len({p.year for n in formula.walk() for p in n.periods}) > 1
    )
    if (
        ask.operation in ("difference", "ratio", "margin", "share")
        or spans_time
        or done & {ask.operation} & OVER_TIME
    ):
        inner = replace(ask.parts[0], periods=ask.periods[-1:], companies=ask.companies)
        return _without_repeated_operation(inner, formula)
    if isinstance(ask.parts[0], Across):
        return replace(ask, parts=(_without_repeated_operation(ask.parts[0], formula),))
    return ask


def _as_aside(line: Line) -> Line:
    """Words in a clause of their own may be chatter, unless the filing shows them to be names."""
    return line if BREAKDOWNS & line.roles else replace(line, loose=line.words)


def _qualified(line: Line, by: Line) -> Line:
    line = narrowed(line, by)
    return replace(line, excluded=line.excluded + by.excluded, included=line.included + by.included)


def _as_asked(subject: Node, roles: frozenset[str]) -> Node:
    """Add the operation that the question implies, as "how much more" and "year on year" do."""
    if "either" in roles and _only_introduces(subject):
        subject = replace(subject, parts=subject.parts[1:])
    operations = {node.operation for node in subject.walk() if isinstance(node, Across)}
    wants_figure = roles & {"figure", "count", "currency", "percent", "points", "basis_points"}
    implied: Operation | None = None
    if wants_figure and not roles & {"which", "whether"} and "difference" not in operations:
        implied = next((op for role, op in _COMPARATIVES.items() if role in roles), None)  # type: ignore[misc]
    if implied and "multiple" in roles:
        implied = "ratio"
    if (
        not implied
        and not operations & OVER_TIME
        and not roles & {"higher", "lower", "better", "worse"}
    ):
        implied = "growth" if roles & {"year_on_year", "quarter_on_quarter"} else None
    if not implied and _is_total_spent(subject):
        implied = "total"
    return applied(Across(operation=implied), subject) if implied else subject


def _only_introduces(subject: Node) -> bool:
    """In "were sales larger in Japan or in Peru", the sales are no third candidate."""
    first, *rest = subject.lines() or [Line()]
    bare = len(rest) > 1 and not any(line.measure for line in rest)
    return isinstance(subject, Group) and bare and bool(first.measure) and not first.words


def _is_total_spent(subject: Node) -> bool:
    """The "total" of "total dividends paid, 2019-2022" was read as part of the line's name."""
    if not (isinstance(subject, Line) and isinstance(subject.measure, Concept)):
        return False
    spans = any(period.through for period in subject.periods)
    return spans and "total" in subject.named and subject.measure.sign == "spending"


def _style(tokens: Sequence[Token], text: str) -> Style:
    roles = [token.role for token in tokens]
    scale = next((_SCALES[role] for role in reversed(roles) if role in _SCALES), None)
    decimals = next((t.value for t in tokens if t.role == "decimals" and t.value is not None), None)
    nearest = any(token.keys == ("nearest",) for token in tokens)
    if decimals is None and ("whole" in roles or nearest):
        decimals = 0
    unit = next((unit for unit in _UNITS if unit in roles), None)
    return Style(unit, scale, decimals, bare_years=not says_fiscal(text))
