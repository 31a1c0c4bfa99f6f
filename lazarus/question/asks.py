"""From a question's clauses to its one subject, with the formulas and riders that go with it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise, takewhile
from typing import Literal

from lazarus.finance.catalogue import Catalogue
from lazarus.finance.concepts import Concept
from lazarus.finance.formulas import Formula
from lazarus.finance.label_words import LABEL_WORDS
from lazarus.question.arithmetic import SubjectReader
from lazarus.question.clauses import Clause, Part, is_formula
from lazarus.question.comparison import Comparison
from lazarus.question.definitions import Definitions, split_definition
from lazarus.question.lines import aside_words
from lazarus.question.runs import OPERATIONS, Run
from lazarus.question.shape import Shape
from lazarus.question.subject import (
    OVER_TIME,
    Across,
    Group,
    Line,
    Node,
    Operation,
    Wording,
    each_line,
)
from lazarus.question.tokens import BREAKDOWNS, Token, has, has_content, may_be_name, values
from lazarus.question.trees import applied
from lazarus.text.function_words import AUXILIARIES, PRONOUNS
from lazarus.text.stems import stem
from lazarus.text.words import Key

Balances = Literal["average", "closing", ""]
_BALANCES: tuple[Balances, ...] = ("average", "closing")
_REFERRING = ("it", "its", "their")
_GAPS: dict[str, Operation] = {"higher": "excess", "better": "excess", "lower": "shortfall"}


@dataclass(frozen=True)
class Asks:
    subject: Node | None = None
    definitions: Mapping[Key, Node] = field(default_factory=dict)
    using: tuple[Line, ...] = ()
    balances: Balances = ""

    def lines(self) -> list[Line]:
        nodes = filter(None, (self.subject, *self.definitions.values(), *self.using))
        lines = [line for node in nodes for line in node.lines()]
        return [each for line in lines for each in (line, *line.excluded, *line.included)]


def read_asks(
    clauses: Sequence[Clause], catalogue: Catalogue, shape: Shape, comparison: Comparison
) -> Asks:
    reader = SubjectReader(catalogue)
    clauses = [part for clause in clauses for part in _split_off(clause, comparison)]
    asked = [reader.read(run) for run in _asking(clauses) if has_content(run)]
    definitions = Definitions(reader, _distinct(asked))
    for clause in (clause for clause in clauses if clause.part == "formula"):
        near = clause.tokens[0].start if clause.before == "open" else None
        for name, formula in split_definition(clause.tokens):
            definitions.add(name, formula, near)
    said = [t for clause in clauses if clause.part in ("ask", "fragment") for t in clause.tokens]
    asks = definitions.asks
    if not asks and has(said, *BREAKDOWNS) and shape in ("pick", "ranking"):
        asks = [Line.of(catalogue.measure("Revenues"))]  # "which segment grew fastest"
        asks = (
            [applied(Across(operation="growth"), asks[0])]
            if has(said, "growth", "faster")
            else asks
        )
    if not asks and any(token.key in ("earn", "earned") for token in said):
        income = Line.of(catalogue.measure("NetIncomeLoss"))  # "what did it earn in 2023"
        asks = [income] if shape in ("figure", "open") and not has_content(said) else []
    if not asks:
        return Asks()
    subject = asks[0] if len(asks) == 1 else Group(parts=tuple(asks))
    for clause in (clause for clause in clauses if clause.part == "fragment"):
        subject = _with_fragment(subject, clause.tokens, reader, shape)
    subject = _paired(_with_antecedent(subject, clauses), said)
    read = Asks(_implied(subject, said, shape, comparison), definitions.formulas)
    for clause in (clause for clause in clauses if clause.part == "rider"):
        read = _with_rider(read, clause.tokens, reader)
    return read


def _split_off(clause: Clause, comparison: Comparison) -> list[Clause]:
    """A formula or a rider that follows the question with no comma becomes a clause of its own."""
    tokens = clause.tokens
    if comparison.supposes == "steady":
        tokens = tuple(token for token in tokens if token.role != "number")
    for at, token in enumerate(tokens if clause.part == "ask" else ()):
        before, after = tokens[:at], tokens[at:]
        is_standard = any(isinstance(t.value, Formula) for t in before)
        on_basis = token.keys[:1] in (("on",), ("with",)) and has(after[:2], "average", "closing")
        is_using = token.role == "using" and has(after, "measure") and token.key != "use"
        if has_content(before) and (token.role == "define" or is_using) and has_content(after):
            part: Part = "formula" if token.role == "define" or is_formula(after) else "rider"
        elif is_standard and on_basis:
            part = "rider"
        else:
            continue
        return [replace(clause, tokens=before), Clause(after, part=part)]
    return [replace(clause, tokens=tokens)] if tokens else []


def _asking(clauses: Sequence[Clause]) -> list[Run]:
    """The questions. One with no line takes another clause's: "Sales fell. How much?"."""
    asks: list[Run] = [clause.tokens for clause in clauses if clause.part == "ask"]
    if not asks:
        return []
    own = [*takewhile(lambda token: token.role != "excluding", asks[0])]
    if _refers(own) and not has_content(own) and own != list(asks[0]):
        # "Its cash flow is odd. What is it without the refund?" is not about the refund.
        remarks = (c.tokens for c in clauses if c.part in ("remark", "fragment"))
        if spoken := next((run for run in remarks if has(run, "measure")), None):
            return [[*_spoken_of(spoken), *asks[0]], *asks[1:]]
    if has_content(asks[0]) and not (_refers(asks[0]) and not has(asks[0], "measure")):
        if is_formula(asks[0]) and len(parts := split_definition(asks[0])) == 1 and parts[0][0]:
            return [parts[0][1], *asks[1:]]
        return asks
    if any(clause.part == "formula" for clause in clauses):
        return []
    others = [
        c.tokens for c in clauses if c.part in ("remark", "fragment") and has_content(c.tokens)
    ]
    best = max(
        others, key=lambda run: (has(run, "measure"), has(run, "company", "period")), default=()
    )
    return [[*asks[0], *(best and _spoken_of(best))], *asks[1:]]


def _spoken_of(remark: Run) -> list[Token]:
    """What a remark is about. Its other words are kept as verbs, which no row need have."""
    named = [replace(t, is_name=True) if may_be_name(t) else t for t in remark]
    # What follows "is" or "as" only describes it: "Kites is the whole story."
    link = next((t.start for t in named if t.key in ("is", "are", "as")), named[-1].end)
    if any(t.start < link and (t.is_name or t.role == "measure") for t in named):
        named = [t for t in named if t.start < link or t.role in ("company", "period")]
    words = ((a, b) for a, b in pairwise([named[0], *named]) if b.role == "word" and not b.is_name)
    talk = [word for before, word in words if before.key == "to" or _is_talk(word)]
    # What comes before the verb is who speaks: "Management at Acme likes its backlog."
    verbs = (b for a, b in pairwise(named) if b in talk and (a.role == "company" or a is named[0]))
    start = next((verb.end for verb in verbs), 0)
    said = [t for t in named if t.start >= start or t.role in ("company", "period")]
    for kept in (said, named):
        if has_content([token for token in kept if token not in talk]):
            return [replace(token, role="verb") if token in talk else token for token in kept]
    return list(remark)


def _is_talk(word: Token) -> bool:
    return word.key.endswith("ing") or stem(word.key) not in LABEL_WORDS


def _refers(run: Run) -> bool:
    return any(token.key in PRONOUNS & {"it", "that", "this"} for token in run) and (
        sum(token.is_content for token in run) < 2
    )


def _distinct(asks: Sequence[Node]) -> list[Node]:
    """One for each thing asked. Of two wordings of the same thing, the fuller is kept."""
    kept: dict[frozenset[Key], Node] = {}
    for ask in asks:
        lines = frozenset(line.identity for line in ask.lines())
        if kept and not any(line.measure for line in ask.lines()):
            continue
        first = kept.setdefault(lines, ask)
        fuller = max(first, ask, key=lambda node: len(list(node.walk())))
        kept[lines] = replace(fuller, periods=fuller.periods or first.periods)
    return list(kept.values())


def _with_fragment(subject: Node, run: Run, reader: SubjectReader, shape: Shape) -> Node:
    """It may list the candidates of a pick, name an operation, or narrow every line."""
    if has_content(run) and {w.span for line in subject.lines() for w in line.words} & {
        (token.start, token.end) for token in run
    }:
        return subject  # the question has taken it in
    node = reader.read(run)
    if isinstance(node, Group) and shape in ("pick", "ranking", "yes_no"):
        if all(line.measure for line in node.lines()):
            return node
        parts = (each_line(subject, partial(_named, line)) for line in node.lines())
        return Group(parts=tuple(replace(p, periods=(), companies=()) for p in parts))
    if not has_content(run):
        for token in (t for t in run if t.role in OPERATIONS and t.role not in ("ratio", "margin")):
            years = next(iter(values(run, "years")), None)
            subject = applied(Across(operation=OPERATIONS[token.role], years=years), subject)
    is_denied = any(token.key in ("not", "no") for token in run)
    words = aside_words(
        run[: next((at for at, t in enumerate(run) if t.key in ("not", "no")), None)]
    )
    words = tuple(w for w in words if not (is_denied and w.standing == "aside"))
    return each_line(subject, lambda line: _with_words(line, words))


def _with_antecedent(subject: Node, clauses: Sequence[Clause]) -> Node:
    """In "Is Kites ailing? What was its margin at Acme?", "its" is not the company's."""
    ask = next(clause.tokens for clause in clauses if clause.part == "ask")
    first = next((t for t in ask if t.role == "company" or t.key in _REFERRING), None)
    if not has(ask, "company", "measure"):  # "Acme's tax looks light. What was the rate?"
        about = (c.tokens for c in clauses if c.part == "remark" and has(c.tokens, "company"))
        hints = [replace(w, standing="aside") for run in about for w in aside_words(run)]
        return each_line(subject, lambda line: _with_words(line, hints))
    if first is None or first.role == "company":
        return subject
    remarks = [c.tokens for c in clauses if c.part == "remark" and c.tokens[0].start < first.start]
    # Where the remark names the company too, "it" is that remark's subject: "Kites is Acme's best."
    owned = [run[:1] for run in remarks if has(run[1:], "company") and run[1].key in AUXILIARIES]
    # So is the "Cloud" of "Is Acme Cloud ailing?".
    owned += [
        (b,) for run in remarks for a, b in pairwise(run) if a.role == "company" and b.is_name
    ]
    earlier = (token for run in (remarks if has(ask, "company") else owned) for token in run)
    words = aside_words([replace(t, is_name=True) for t in earlier if may_be_name(t)])
    return each_line(subject, lambda line: _with_words(line, words))


def _paired(subject: Node, said: Run) -> Node:
    """In "Acme FY2024 and Bolt FY2023", each company is wanted for its own period alone."""
    named = [token for token in said if token.role in ("company", "period")]
    companies, periods = named[::2], named[1::2]
    alternates = len(companies) == len(periods) == len(subject.companies) > 1
    if not (alternates and all(token.role == "period" for token in periods)):
        return subject
    if not all(token.role == "company" for token in companies) or subject.parts:
        return subject
    pairs = zip(companies, periods, strict=True)
    return Group(
        parts=tuple(replace(subject, companies=(c.value,), periods=(p.value,)) for c, p in pairs)
    )


def _named(name: Line, line: Line) -> Line:
    return replace(line, words=(*name.words, *line.words))


def _with_words(line: Line, words: Sequence[Wording]) -> Line:
    own = {key for word in line.words for key in word.keys}
    fresh = [
        w for w in words if not (set(w.keys) <= own or (w.measure and w.measure is line.measure))
    ]
    return replace(line, words=(*line.words, *fresh))


def _with_rider(asks: Asks, run: Run, reader: SubjectReader) -> Asks:
    """ "Excluding a", "including b", "using c" or "on average balances"."""
    assert asks.subject
    at = next((at for at, t in enumerate(run) if t.role in ("excluding", "including")), None)
    lines = tuple(
        line
        for line in reader.read(run if at is None else run[at + 1 :] or run).lines()
        if line.identity
    )
    if at is not None:
        with_riders = partial(Line.with_riders, lines=lines, excluded=run[at].role == "excluding")
        return replace(asks, subject=each_line(asks.subject, with_riders))
    balances = next((role for role in _BALANCES if has(run, role)), asks.balances)
    using = (*asks.using, *(line for line in lines if isinstance(line.measure, Concept)))
    return replace(asks, using=using, balances=balances)


def _implied(subject: Node, said: Run, shape: Shape, comparison: Comparison) -> Node:
    """With the operation that the question implies, as "how much more" and "year on year" do."""
    if comparison.either and _only_introduces(subject):
        subject = replace(subject, parts=subject.parts[1:], whole=None)
    operations = {node.operation for node in subject.walk() if isinstance(node, Across)}
    wants_gap = has(said, "figure", "count", "currency", "percent", "points", "basis_points")
    implied: Operation | None = None
    if wants_gap and shape == "figure" and not operations & {"difference", *OVER_TIME}:
        implied = _GAPS.get(comparison.order)
    if has(said, "multiple") and comparison.order and shape == "figure":
        implied = "ratio"
    if not (implied or operations & OVER_TIME or comparison.order):
        implied = "growth" if has(said, "year_on_year", "quarter_on_quarter") else None
        implied = "change" if implied and has(said, "versus") else implied
    is_amount = isinstance(subject, Line) and subject.measure and subject.measure.unit == "usd"
    if not implied and is_amount and has(said, "versus") and has(said, "percent"):
        implied = "growth" if len(subject.companies) < 2 else None
    if not implied and _is_total_spent(subject):
        implied = "total"
    years = next(iter(values(said, "years")), None) if implied != "total" else None
    return applied(Across(operation=implied, years=years), subject) if implied else subject


def _only_introduces(subject: Node) -> bool:
    """In "were sales larger in Japan or in Peru", the sales are no third candidate."""
    first, *rest = subject.lines() or [Line()]
    is_bare = len(rest) > 1 and not any(line.measure for line in rest)
    return isinstance(subject, Group) and is_bare and bool(first.measure) and not first.narrowing


def _is_total_spent(subject: Node) -> bool:
    """The "total" of "total dividends paid, 2019-2022" was read as part of the line's name."""
    if not (isinstance(subject, Line) and isinstance(subject.measure, Concept)):
        return False
    spans = any(period.through for period in subject.periods)
    return spans and subject.says("total") and subject.measure.sign == "spending"
