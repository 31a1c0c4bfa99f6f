"""A whole statement as the answer to a question."""

import re
from collections.abc import Sequence

from lazarus.analyst.choosing.periods import MOST_PERIODS
from lazarus.analyst.names import possessive, short_name
from lazarus.analyst.tables.asked_periods import asked_periods
from lazarus.analyst.tables.proposals import refusal, table_proposal
from lazarus.analyst.tables.statements.book import gaps, marks, nothing_printed
from lazarus.analyst.tables.statements.history import THE_THREE, CompanyHistory
from lazarus.analyst.tables.statements.joining import NAMES, JoinedStatement
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.periods import Period
from lazarus.question.request import Request
from lazarus.question.tokens import Token, has
from lazarus.store.view import CorpusView
from lazarus.values.answer import AnswerTable, Proposal, TableRow
from lazarus.values.facts import Statement
from lazarus.values.search import CompanyMention

_ALL = re.compile(
    r"\b(?:financial statements|financials|(?:three|3)[\s-]statements?)\b", re.IGNORECASE
)
_THREE_FLOWS = re.compile(r"\boperating,? investing,? (?:and |& )?financing\b", re.IGNORECASE)
_COMPREHENSIVE = re.compile(r"statements? of comprehensive|comprehensive income statement", re.I)
#: Before a statement's name, these make it the place of something else that is asked for.
_ARTICLES = ("the", "its", "their")
_PLACING = frozenset({"in", "on", "from", "per", "off", "within", "using", "to", "about", "of"})
_ASKS_SOMETHING_ELSE = (
    "measure", "assessment", "qualifier", "term", "figure", "count", "which", "guidance", "number",
    "growth", "change", "up", "down", "ratio", "margin", "share", "average", "by_segment",
)  # fmt: skip


def statements_asked(request: Request, tokens: Sequence[Token]) -> tuple[Statement, ...]:
    """The statements that the question wants whole; none if it wants something in them."""
    if request.guidance:
        return ()
    if _THREE_FLOWS.search(request.focus) and not has(tokens, "which", "growth", "change"):
        return ("cash_flow",)
    whole = _COMPREHENSIVE.search(request.focus) or _ALL.search(request.focus)
    named = [
        token
        for token in tokens
        if token.role in THE_THREE
        or (whole and whole.start() < token.end and token.start < whole.end())
    ]
    rest = [token for token in tokens if token not in named]
    if not named or has(rest, *_ASKS_SOMETHING_ELSE):
        return ()
    at = tokens.index(named[0])
    before = [
        t for t in tokens[: at + 1] if t.role not in ("company", "period", "filler", "latest")
    ]
    keys = [key for token in before for key in token.keys if key not in _ARTICLES]
    own = sum(key not in _ARTICLES for key in named[0].keys)
    is_placed = not _PLACING.isdisjoint(keys[-own - 1 :][:2]) and keys[0] != "statement"
    # A noun straight after it is what is asked for: "balance sheet risk".
    is_modifier = has(tokens[tokens.index(named[-1]) + 1 :][:1], "word", "prose")
    if is_modifier or (is_placed and has(tokens[:at], "word", "prose")):
        return ()
    if whole:
        return ("comprehensive_income",) if whole.re is _COMPREHENSIVE else THE_THREE
    return tuple(kind for kind in THE_THREE if has(named, kind))


def answer_with_statements(
    kinds: Sequence[Statement],
    company: CompanyMention,
    request: Request,
    corpus: CorpusView,
    catalogue: Catalogue,
) -> Proposal:
    history, name = CompanyHistory(company.filings, corpus, catalogue), short_name(company.name)
    periods = _periods(kinds[0], request, history)
    joined = [one for kind in kinds if (one := history.joined(kind, periods))]
    if not joined:
        quarterly = any(period.months == 3 for period in periods)
        return refusal("period_missing", nothing_printed(name, history, quarterly=quarterly))
    what = NAMES[joined[0].kind] if len(joined) == 1 else "statements"
    shown = [period for period in periods if any(period in one.periods for one in joined)]
    span = f"{shown[0]} to {shown[-1]}" if shown[1:] else str(shown[0])
    sentences = [f"{possessive(company.name)} {what} for {span}, in its own rows and words."]
    sentences += [
        f"No filing gives the {NAMES[k]}." for k in kinds if k not in {j.kind for j in joined}
    ]
    sentences += [*(note for one in joined for note in gaps(one, periods)), *marks(joined)]
    return table_proposal(_stacked(joined, shown, name, corpus), sentences)


def _periods(kind: Statement, request: Request, history: CompanyHistory) -> list[Period]:
    """With none named: the latest filing's own columns, or all there are for "over time"."""
    timing, periods = request.timing, asked_periods(request, history.filings, history.corpus)
    if request.scope.periods or timing.parts or timing.to_date:
        return periods
    by_quarter = periods[-1].months == 3 or (
        kind == "balance" and timing.latest and not timing.grain
    )
    held = history.periods(kind, quarterly=by_quarter)
    if timing.count:
        return periods if by_quarter or not held or held[-1] in periods else held[-timing.count :]
    most = MOST_PERIODS if timing.each else 1 if timing.latest else 4 if by_quarter else 3
    if not held and by_quarter:  # one 10-Q's cash flows are for the year to date
        return [Period(periods[-1].fiscal_year, None, 3 * periods[-1].quarter, periods[-1].quarter)]
    return held[-most:] or periods


def _stacked(
    joined: Sequence[JoinedStatement], periods: Sequence[Period], name: str, corpus: CorpusView
) -> AnswerTable:
    """Several statements one under another, each below a row that names it."""
    if len(joined) == 1:
        return joined[0].table(name, corpus)
    rows = []
    for one in joined:
        rows.append(TableRow(label=NAMES[one.kind].upper(), cells=(None,) * len(periods)))
        for row in one.table(name, corpus).rows:
            cells = dict(zip(one.periods, row.cells, strict=True))
            rows.append(TableRow(label=row.label, cells=tuple(map(cells.get, periods))))
    return AnswerTable(title=f"{name}: statements", columns=(*map(str, periods),), rows=(*rows,))
