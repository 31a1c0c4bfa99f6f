"""A schedule of amounts by the year in which they fall due."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from lazarus.analyst.names import possessive, short_name
from lazarus.analyst.tables.printed.as_printed import as_printed, place
from lazarus.analyst.tables.proposals import table_proposal
from lazarus.finance.periods import Period
from lazarus.question.scope import filings_for
from lazarus.retrieval.routing.vocabulary import vocabulary
from lazarus.store.view import CorpusView
from lazarus.text.stems import stems
from lazarus.text.words import split_words
from lazarus.values.answer import Proposal
from lazarus.values.facts import Cell, Table
from lazarus.values.search import CompanyMention

_BAND = re.compile(
    r"thereafter|\b(?:less|more) than (?:1|one|5|five) year"
    r"|\b(?:within|after) (?:1|one|5|five) year"
    r"|\b[1-4] ?(?:-|–|to) ?[3-5] years|\b20\d\d ?[-–] ?20\d\d\b",
    re.IGNORECASE,
)
#: What filers print over a schedule, and people say otherwise.
_ALSO_CALLED = {
    "debt": stems("notes borrowings principal debentures bonds loans indebtedness"),
    "bond": stems("notes debentures debt principal"),
    "commitment": stems("obligations"),
    "obligation": stems("commitments"),
}
#: What else schedules are of. A table headed with one of these is that, whatever else it says.
_SUBJECTS = frozenset(
    stems(
        "securities receivables investments income receipts lessor received "
        "leases benefit amortization"
    )
)
_YEAR = re.compile(r"(?:^|fiscal |due in |\d, )(20\d\d)\W*$", re.IGNORECASE)
_LAST_YEAR = re.compile(r"(?<![\d–-])(?<![–-] )(20\d\d)\W*$")
#: What a table scores that has the words over it, and nothing against it.
_PLAIN = 0.8
_LEAST_YEARS = 3
#: A rival that scores within this of the best leaves the choice unclear.
_MARGIN = 0.15


@dataclass(frozen=True)
class _Schedule:
    table: Table
    cells: tuple[Cell, ...]
    #: Whether its years are rows. The other way round, its rows are kinds of obligation.
    by_row: bool
    score: float
    missing: tuple[str, ...]


def answer_with_schedule(
    words: Sequence[str], company: CompanyMention, period: Period, corpus: CorpusView
) -> Proposal | None:
    """`words` say what falls due. None where the period's own filings have no such schedule."""
    own = [f for f in filings_for(period, company.filings) if f.fiscal_year == period.fiscal_year]
    for sha256 in (filing.sha256 for filing in own[:2]):
        found = sorted(
            _schedules(
                words, (with_years_due(t, period.fiscal_year) for t in corpus.tables(sha256))
            ),
            key=lambda one: -one.score,
        )
        if not found:
            continue
        best, what = found[0], f"schedule of {' '.join(words) or 'maturities'}"
        title = f"{short_name(company.name)}: {what}"
        text = f"{possessive(company.name)} {what}, from {place(sha256, best.table, corpus)}."
        close = (one for one in found[1:] if one.score > best.score - _MARGIN)
        rivals = [one.table.page for one in close if _differ(one, best)]
        doubts = [f'the table does not say "{word}"' for word in best.missing]
        doubts += ["the table may be about something else"] * (best.score < _PLAIN)
        doubts += [f"another schedule, on page {page}, fits as well" for page in rivals[:2]]
        return table_proposal(
            as_printed(title, sha256, best.table, best.cells, corpus), [text], doubts
        )
    return None


def with_years_due(table: Table, now: int) -> Table:
    """With `due` on the cells of the years after `now`, where the reader has not set it."""
    if table.statement or any(cell.due for cell in table.cells):
        return table
    years = [_YEAR.search(cell.label) or _LAST_YEAR.search(cell.heading) for cell in table.cells]
    due = [int(year[1]) if year and int(year[1]) > now else None for year in years]
    cells = (replace(cell, due=year) for cell, year in zip(table.cells, due, strict=True))
    return replace(table, cells=tuple(cells)) if len({*due} - {None}) >= _LEAST_YEARS else table


def _schedules(words: Sequence[str], tables: Iterable[Table]) -> Iterator[_Schedule]:
    for table in (part for t in tables if not (t.statement or t.entity) for part in _apart(t)):
        timed = [c for c in table.cells if c.due or _BAND.search(f"{c.label} | {c.heading}")]
        # A note that is named for its years, such as "2014 Notes, 2022 - 2044", is no year's row.
        in_rows = {
            c.row
            for c in timed
            if _is_time(c.label) and (_BAND.search(c.label) or str(c.due) in c.label)
        }
        in_columns = {c.column for c in timed if _BAND.search(c.heading) or str(c.due) in c.heading}
        if max(len(in_rows), len(in_columns)) < _LEAST_YEARS:
            continue
        by_row = len(in_rows) >= len(in_columns)
        cells = tuple(c for c in table.cells if not by_row or c.row >= min(in_rows))
        score, missing = _score(words, table, cells, by_row=by_row)
        if 2 * len(missing) < len(words) or not missing:
            yield _Schedule(table, cells, by_row, score, missing)


def _is_time(label: str) -> bool:
    return not re.search(r"(?i)\b(?:notes?|bonds?|debentures?|loans?)\b|%", label)


def _apart(table: Table) -> Iterator[Table]:
    """Schedules printed one under another may be read as one table. The years then start again."""
    start, last, over = 0, 0, table
    for at, cell in enumerate(table.cells):
        if cell.due and str(cell.due) in cell.label:
            if cell.due < last and cell.parents != table.cells[at - 1].parents:
                yield replace(over, cells=table.cells[start:at])
                start, over = at, replace(table, lead="", title="", section="")
            last = cell.due
    yield replace(over, cells=table.cells[start:]) if start else table


def _score(
    words: Sequence[str], table: Table, cells: Sequence[Cell], *, by_row: bool
) -> tuple[float, tuple[str, ...]]:
    """How far the table is about the words and nothing else, and the words that it lacks."""
    headings = " ".join(
        dict.fromkeys(f"{c.subject} {c.heading} {' '.join(c.parents)}" for c in cells)
    )
    labels = " ".join(dict.fromkeys(cell.label for cell in cells))
    over = _keys(f"{table.lead} {headings} {labels * by_row}")
    places = ((over, 1.0), (_keys(f"{table.title} {table.section}"), 0.7), (_keys(labels), 0.6))
    worth = [max((w * _match(word, keys) for keys, w in places), default=0) for word in words]
    asked = {key for word in words for key in _keys(word)}
    # Whichever comes first is the subject: "debt maturities, excluding leases" is of debt.
    named = (key for word in split_words(f"{table.lead} {headings}") for key in stems(word.key))
    subject = next((key for key in named if key in _SUBJECTS or key in asked), "")
    is_other = bool(words and subject and subject not in asked) and asked.isdisjoint(_SUBJECTS)
    years = len({cell.due for cell in cells} - {None})
    is_titled = bool(words) and all(_match(word, _keys(table.section)) for word in words)
    score = sum(worth) / max(len(words), 1) + min(years, 5) / 20 + is_titled / 5 - 0.6 * is_other
    score -= 0.4 * any(0 < found < 0.75 and by_row for found in worth)
    is_list = by_row and len({cell.row for cell in cells}) > 14
    missing = tuple(word for word, found in zip(words, worth, strict=True) if not found)
    # A table of interest rate risk repeats the maturities among rates and fair values.
    has_rates = any(cell.unit == "percent" for cell in cells)
    return score - 0.3 * is_list - 0.25 * has_rates, missing


def _keys(text: str) -> set[str]:
    """Stems in which "non-recourse" is one word, and so is not "recourse"."""
    return {key for word in split_words(text) for key in stems(word.key)}


def _match(word: str, keys: set[str]) -> float:
    asked = _keys(word)
    if asked <= keys:
        return 1
    others = {
        key for phrase in vocabulary().synonyms.get(tuple(stems(word))) or () for key in phrase
    }
    others.update(*(_ALSO_CALLED.get(part.key, ()) for part in split_words(word)))
    return 0 if others.isdisjoint(keys) else 0.8


def _differ(one: _Schedule, other: _Schedule) -> bool:
    """A schedule is often printed twice, in the notes and in management's discussion."""
    ours, theirs = ({abs(cell.amount) for cell in each.cells} for each in (one, other))
    return 2 * len(ours & theirs) < min(len(ours), len(theirs))
