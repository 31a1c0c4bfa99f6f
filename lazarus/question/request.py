"""A question, read once into typed fields. What names each line stays free text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Literal

from lazarus.corpus.identity.gazetteer import Gazetteer
from lazarus.finance.catalogue import Catalogue, built_in_catalogue
from lazarus.finance.formulas import Assessment
from lazarus.finance.periods import PeriodMention
from lazarus.question.asks import Balances, read_asks
from lazarus.question.clause_parts import split_clauses
from lazarus.question.clauses import Clause, is_yes_or_no
from lazarus.question.companies.everyday import times_printed
from lazarus.question.comparison import Comparison, read_comparison
from lazarus.question.leftovers import leftovers
from lazarus.question.parts import part_cues, wants_each_part
from lazarus.question.scope import resolve_scope
from lazarus.question.shape import Shape, asks_why, read_shape
from lazarus.question.style import Style, read_style
from lazarus.question.subject import OVER_TIME, Across, Line, Node, Wording
from lazarus.question.timing import Timing, read_timing
from lazarus.question.tokens import Token, has, has_content, read_tokens, values
from lazarus.question.unread import remark_names, unread_parts
from lazarus.store.view import CorpusView
from lazarus.text.function_words import PRONOUNS
from lazarus.text.words import Key
from lazarus.values.facts import Statement
from lazarus.values.search import Scope

Breakdown = Literal["segment", "region", "product", ""]
_BREAKDOWNS: tuple[Breakdown, ...] = ("region", "product", "segment")

_STATEMENTS: tuple[Statement, ...] = ("income", "balance", "cash_flow")
#: A longer question is searched for and quoted from, but not read as arithmetic.
MOST_TOKENS = 400


@dataclass(frozen=True)
class Request:
    text: str
    #: The same length, with spaces where the asker's reasons and remarks stood.
    focus: str
    #: The companies, periods and forms that it asks about, and not those of its remarks.
    scope: Scope
    shape: Shape = "open"
    asks_why: bool = False
    #: The lines, and the arithmetic over them; None where it names none.
    subject: Node | None = None
    #: The asker's own formulas, by the `identity` of the line that each defines.
    definitions: Mapping[Key, Node] = field(default_factory=dict)
    #: Lines that a standard formula is to be worked out with, and on which balances.
    using: tuple[Line, ...] = ()
    balances: Balances = ""
    assessment: Assessment | None = None
    timing: Timing = field(default_factory=Timing)
    comparison: Comparison = field(default_factory=Comparison)
    style: Style = field(default_factory=Style)
    #: The kind of part that it speaks of, and whether it wants all of them: "by segment".
    breakdown: Breakdown = ""
    each_part: bool = False
    #: The words that ask for parts of no named kind, such as "split" or "makes up".
    part_cues: tuple[Token, ...] = field(default=(), repr=False, compare=False)
    #: The statements that it names, and the period of the filing to read: "the 2022 10-K".
    statements: tuple[Statement, ...] = ()
    source: PeriodMention | None = None
    #: Whether it asks what the company expects, and not what happened.
    guidance: bool = False
    #: Whether it says in so many words to add periods up, and not only "total".
    sums: bool = False
    #: Whether it wants the parent company's own statements, and not the consolidated ones.
    parent_only: bool = False
    #: What stands in the question that may bear on the figure, and that was not understood.
    unread: tuple[str, ...] = ()
    #: The same for later clauses, unless the rows that are read have those words or lines.
    leftovers: tuple[Token, ...] = ()
    remark_names: tuple[Wording, ...] = ()
    #: The page that it says to look at.
    page: int | None = None
    #: All of the text, remarks too; none if it is too long to be read.
    tokens: tuple[Token, ...] = field(default=(), repr=False, compare=False)

    @property
    def in_focus(self) -> list[Token]:
        """Its tokens without those of its remarks."""
        return [t for t in self.tokens if t.start == t.end or self.focus[t.start : t.end].strip()]

    @property
    def is_undated(self) -> bool:
        """Whether it leaves the period open, so that the newest figure of any length will do."""
        timing = self.timing
        is_implied = timing.grain or timing.parts or timing.trailing_days or timing.to_date
        nodes = self.subject.walk() if self.subject else ()
        moves = any(isinstance(node, Across) and node.operation in OVER_TIME for node in nodes)
        return not (self.scope.periods or is_implied or timing.count or timing.each or moves)


def read_request(
    text: str,
    corpus: CorpusView,
    gazetteer: Gazetteer | None = None,
    catalogue: Catalogue | None = None,
) -> Request:
    catalogue = catalogue or built_in_catalogue()
    scope = resolve_scope(text, corpus, gazetteer)
    tokens = read_tokens(text, scope, catalogue, partial(_is_printed, scope, corpus))
    if len(tokens) > MOST_TOKENS:
        return Request(text, text, scope, "words", asks_why(text))
    clauses = split_clauses(list(_with_years_placed(_without_denied(tokens))))
    if not clauses:
        return Request(text, text, scope)
    kept = _in_focus(clauses)
    asking = [token for clause in kept if clause.part != "formula" for token in clause.tokens]
    said = [token for clause in kept for token in clause.tokens]
    others = [token for clause in clauses if clause not in kept for token in clause.tokens]
    ask = next(clause.tokens for clause in clauses if clause.part == "ask")
    around = [t for clause in clauses if clause.part == "fragment" for t in clause.tokens]
    shape = read_shape(ask, around if has_content(ask) else asking)
    comparison = read_comparison(asking, others)
    asks = read_asks(clauses, catalogue, shape, comparison)
    why = asks_why(" ".join(token.text for token in ask))
    return Request(
        text=text,
        focus=_blanked(text, [clause for clause in clauses if clause not in kept]),
        scope=_narrowed(scope, said, others),
        shape="figure" if asks.definitions and shape in ("open", "words") and not why else shape,
        asks_why=why,
        subject=asks.subject,
        definitions=asks.definitions,
        using=asks.using,
        balances=asks.balances,
        assessment=next(iter(values(ask, "assessment")), None),
        timing=read_timing(asking),
        comparison=comparison,
        style=read_style(asking, [t for c in clauses for t in c.tokens if t not in asking], text),
        breakdown=next((kind for kind in _BREAKDOWNS if has(asking, f"by_{kind}")), ""),
        each_part=wants_each_part(asking),
        part_cues=tuple(part_cues(asking, text)),
        statements=tuple(kind for kind in _STATEMENTS if has([*said, *others], kind)),
        source=next(iter(values([*said, *others], "source")), None),
        guidance=any(
            has(c.tokens, "guidance") for c in kept if c.part == "ask" or not has_content(c.tokens)
        ),
        sums=any(t.role == "total" and t.key != "total" for t in asking) or _totals_periods(ask),
        parent_only=has(asking, "parent_only"),
        unread=tuple(unread_parts(clauses, asks.subject)),
        leftovers=tuple(leftovers(clauses, asks.lines())),
        remark_names=remark_names(clauses),
        page=next(iter(values([*said, *others], "page")), None),
        tokens=tuple(tokens),
    )


def _is_printed(scope: Scope, corpus: CorpusView, word: str) -> bool:
    filings = [filing for company in scope.companies[:2] for filing in company.filings[-2:]]
    spellings = (word, f"{word}s", word.capitalize(), f"{word.capitalize()}s")
    return any(times_printed(corpus, f.sha256, s) for f in filings for s in spellings)


def _without_denied(tokens: Sequence[Token]) -> list[Token]:
    """Without the 2024 of "2023, not 2024", or the revenue of "not revenue but profit"."""
    denied = {
        at + offset
        for at, (token, following) in enumerate(pairwise(tokens))
        if token.key == "not"
        and following.role in ("period", "measure", "average", "qualifier", "to_date")
        for offset in (0, 1)
    }
    return [token for at, token in enumerate(tokens) if at not in denied]


def _with_years_placed(tokens: Sequence[Token]) -> Iterator[Token]:
    """A year may say when something falls due, or which filing to read: "the 2022 10-K"."""
    due = {at for at in range(len(tokens)) if _falls_due(tokens, at)}
    dates = len(values(tokens, "period")) - len(due)
    for at, token in enumerate(tokens):
        if at in due:
            yield replace(token, role="due_year", value=token.value.year)
        elif token.role == "period" and dates > 1 and has(tokens[at + 1 : at + 2], "form"):
            is_last = dates - len(values(tokens, "form")) > 0
            yield replace(token, role="source") if is_last else token
        elif token.key == "add" and any(t.key == "did" for t in tokens[:at]):
            # What the company adds is a change. What anything else adds is its effect on a line.
            is_own = tokens[at - 1].role == "company" or tokens[at - 1].key in PRONOUNS
            is_effect = not is_own or any(t.key == "to" for t in tokens[at + 1 : at + 2])
            yield replace(token, role="word" if is_effect else "change")
        else:
            yield token


def _falls_due(tokens: Sequence[Token], at: int) -> bool:
    token = tokens[at]
    before = [t for t in tokens[max(0, at - 3) : at] if t.role not in ("function", "filler")]
    is_year = token.role == "period" and not (token.value.month or token.value.through)
    return is_year and has(before[-1:], "due")


def _in_focus(clauses: Sequence[Clause]) -> list[Clause]:
    """A remark stays where the question leans on it: "Margins fell. Why?"."""
    ask = next(clause.tokens for clause in clauses if clause.part == "ask")
    refers = any(token.key in PRONOUNS - {"its", "their", "they", "there"} for token in ask)
    least = 1 + (has(ask, "prose", "which") or is_yes_or_no(ask))
    is_bare = not has(ask, "measure", "assessment") and (
        refers or sum(token.is_content for token in ask) < least
    )
    # "Auditor changes are a flag. Did Acme switch?" has its subject in the remark alone.
    is_empty = is_bare and not refers and is_yes_or_no(ask)
    has_formula = any(clause.part == "formula" for clause in clauses)
    return [
        clause
        for clause in clauses
        if clause.part != "remark"
        or (clause.is_question and (clause.tokens[0].key == "and" or _goes_on(clause, ask)))
        or (
            is_bare
            and not has_formula
            and (is_empty or has(clause.tokens, "measure", "company", "period"))
        )
    ]


def _goes_on(clause: Clause, ask: Sequence[Token]) -> bool:
    """ "Who audits it, and since when?" is cut at "since", with no punctuation there."""
    return not clause.before and clause.tokens[0].start > ask[0].start


def _blanked(text: str, clauses: Sequence[Clause]) -> str:
    for clause in clauses:
        start, end = clause.tokens[0].start, clause.tokens[-1].end
        end += len(text[end:]) - len(text[end:].lstrip(" ,.:;?!-–—"))
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _narrowed(scope: Scope, said: Sequence[Token], others: Sequence[Token]) -> Scope:
    """A company or a period of a remark counts only if the question itself names none."""
    named = {company.name for company in values(said, "company")}
    if not any(company.filings for company in values(said, "company")):
        known = {company.name for company in values(others, "company") if company.filings}
        named = (named | known) if known or named else {c.name for c in scope.companies}
    companies = [c for c in scope.companies if c.name in named or not c.spans]
    periods = values(said, "period") or ([] if has(said, "latest") else values(others, "period"))
    return Scope(tuple(companies), tuple(periods), scope.forms)


def _totals_periods(ask: Sequence[Token]) -> bool:
    """ "What is the total of a for 2021 and 2022?" wants one figure."""
    is_singular = not any(token.key in ("were", "are", "respectively") for token in ask)
    return is_singular and has(ask, "total") and len(values(ask, "period")) > 1
