"""Facts, tables, passages and failed answers as the JSON that a model reads."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from lazarus.agents.briefing.facts import facts_behind
from lazarus.agents.briefing.passages import tables_of
from lazarus.agents.briefing.sheet import EvidenceSheet
from lazarus.analyst.choosing.rows import row_name
from lazarus.corpus.sentences import facts_in_sentences
from lazarus.finance.quantities import format_quantity
from lazarus.finance.scales import SCALES
from lazarus.judge.proofs.pages import in_sentence, squeezed
from lazarus.models.tokens import estimate_tokens
from lazarus.retrieval.facts.index import column_stems
from lazarus.store.view import CorpusView
from lazarus.text.words import phrase_key
from lazarus.values.answer import Finding
from lazarus.values.facts import Cell, Fact, Table
from lazarus.values.search import Hit

Json = dict[str, Any]
#: Characters of a row's name, of a table's title, and of a sentence on either side of its figure.
_NAME, _TITLE, _BEFORE, _AFTER = 90, 36, 60, 30


@dataclass(frozen=True)
class Layout:
    """Whatever it lays out gets its id on the sheet."""

    sheet: EvidenceSheet
    corpus: CorpusView

    def fact_lines(self, *, whose: bool) -> dict[str, str]:
        """Every fact on the sheet, in as few words as tell it from those before it."""
        lines, names = {}, set()
        for name, entry in self.sheet.entries.items():
            fact, aspects = entry.fact, _aspects(entry.fact)
            company = self.corpus.filing(fact.sha256).company if whose else None
            words = _clipped(row_name(fact), 0, _NAME)
            is_named = any(map(str.isalpha, fact.cell.label)) and aspects
            if (company, words.lower(), aspects) in names or not is_named:
                words = _in_context(fact, words)
            names.add((company, words.lower(), aspects))
            shown = amount_in_words(entry.amount, fact.cell)
            lines[name] = " | ".join(filter(None, (company, words, aspects, shown)))
        return lines

    def fact_rows(self, facts: Iterable[Fact]) -> list[Json]:
        """An object for each row or sentence, with its place and its figures for every period."""
        rows: dict[object, Json] = {}
        for fact in facts:
            table, cell = fact.table, fact.cell
            place = f"{self.corpus.filing(fact.sha256).title}, page {table.page}"
            source = {"sentence": table.lead} if in_sentence(fact) else {"table": _title(table)}
            row = {"line": row_name(fact), **source, "in": place, "figures": {}}
            figures = rows.setdefault(json.dumps(row), row)["figures"]
            alike = (c for c in table.cells if (c.row, c.members) == (cell.row, cell.members))
            for each in (fact, *(Fact(fact.sha256, table, other) for other in alike)):
                shown = amount_in_words(each.cell.amount, each.cell)
                heading, aspects = each.cell.heading, _aspects(each)
                # A heading that is more than a date is what tells the column from the next.
                says_more = column_stems(heading) or not aspects
                when = "; ".join(filter(None, (aspects, heading if says_more else "")))
                figures[self.sheet.fact_id(each)] = f"{shown} ({when})" if when else shown
        return list(rows.values())

    def passage(self, hit: Hit) -> Json:
        place = hit.model_dump(include={"document", "page", "heading", "text"})
        return {"id": self.sheet.passage_id(hit), **place}

    def passage_with_facts(self, hit: Hit, shown: set[object]) -> Json:
        """With each of its tables whole, unless it is among those `shown`, and ids on figures."""
        tables = tables_of(hit, self.corpus)
        text = _without_rows(hit.text, tables)
        said = squeezed(text)
        figures = {
            self.sheet.fact_id(fact): f"{fact.cell.printed} ({fact.cell.label[:_NAME]})"
            for fact in facts_in_sentences(self.corpus, hit.sha256)
            if fact.table.page == hit.page and squeezed(fact.table.lead) in said
        }
        new = [t for t in tables if (hit.sha256, t.page, t.cells[0]) not in shown]
        shown.update((hit.sha256, t.page, t.cells[0]) for t in new)
        more = {"figures": figures, "tables": [self._table(hit.sha256, table) for table in new]}
        return self.passage(hit) | {"text": text} | {name: v for name, v in more.items() if v}

    def failure(self, text: str, findings: Sequence[Finding]) -> Json:
        """Each finding with the claim that it is about, and the ids of the right facts."""
        described = []
        for finding in findings:
            claim = text[slice(*finding.span)] if finding.span else ""
            right = [self.sheet.fact_id(fact) for fact in self.pointed_to(finding)]
            fields = {
                "claim": claim,
                "type": finding.type,
                "finding": finding.message,
                "see": right,
            }
            described.append({name: value for name, value in fields.items() if value})
        return {"answer": text, "findings": described}

    def pointed_to(self, finding: Finding) -> list[Fact]:
        """A reprint of a figure that has been shown would only look like another figure."""
        shown = [entry.fact for entry in self.sheet.entries.values()]
        return [*map(self.sheet.first_print, facts_behind(finding, self.corpus, shown))]

    def _table(self, sha256: str, table: Table) -> Json:
        columns = dict(sorted({cell.column: cell.heading for cell in table.cells}.items()))
        rows: dict[int, dict[int, Cell]] = defaultdict(dict)
        for cell in table.cells:
            rows[cell.row][cell.column] = cell

        def line(cells: dict[int, Cell]) -> str:
            first = next(iter(cells.values()))
            ids = {n: self.sheet.fact_id(Fact(sha256, table, cell)) for n, cell in cells.items()}
            figures = (f"{ids[n]}={cells[n].printed}" if n in cells else "" for n in columns)
            return " | ".join((" > ".join((*first.parents[-2:], first.label)), *figures))

        about = {"title": _title(table), "scale": table.scale_note, "of": table.entity}
        return {name: words for name, words in about.items() if words} | {
            "page": table.page,
            "columns": " | ".join(("", *columns.values())),
            "rows": [line(cells) for cells in rows.values()],
        }


def amount_in_words(amount: Decimal, cell: Cell) -> str:
    """As fine as it is printed: "$11.7 billion" does not become "$11,700 million"."""
    scale = cell.scale if cell.scale == 1 or cell.scale > SCALES["million"] else None
    is_rate = cell.unit in ("percent", "ratio", "days")
    shown = (f"{amount.normalize():f}", cell.printed)
    digits = (sum(map(str.isdigit, text.partition(".")[2])) for text in shown)
    places = max(digits) if is_rate else None
    return format_quantity(amount, cell.unit, scale=scale, decimals=places)


def as_json(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def fitted(items: Iterable[Any], tokens: int, *ways: Callable[[Any], Json]) -> list[Json]:
    """Each item laid out in the first way that still fits in so many tokens, or else left out."""
    kept = []
    for item in items:
        for laid_out in (way(item) for way in ways):
            if (cost := estimate_tokens(as_json(laid_out))) <= tokens:
                kept.append(laid_out)
                tokens -= cost
                break
    return kept


def _aspects(fact: Fact) -> str:
    """Its period, and whatever makes it other than a level of the whole company as reported."""
    cell = fact.cell
    when = f"due {cell.due}" if cell.due else str(cell.period or "")
    measure = "" if cell.measure == "level" else cell.measure
    return " ".join(filter(None, (when, measure, *(cell.basis or ()), fact.table.entity)))


def _in_context(fact: Fact, name: str) -> str:
    """A row's name after its table's title, or the part of a sentence around the figure."""
    table = fact.table
    if not in_sentence(fact):
        return ": ".join(filter(None, (_clipped(_title(table), 0, _TITLE).capitalize(), name)))
    at = table.lead.find(fact.cell.printed)
    return _clipped(table.lead, max(0, at - _BEFORE), at + len(fact.cell.printed) + _AFTER)


def _title(table: Table) -> str:
    return table.title or table.lead[:160]


def _clipped(text: str, start: int, end: int) -> str:
    """That part of the text, without the words that its ends cut through."""
    words = text[start:end].split()
    return " ".join(words[start > 0 : -1 if end < len(text) else None])


def _without_rows(text: str, tables: Sequence[Table]) -> str:
    """The lines that say more than the tables do."""
    cells = (cell for table in tables for cell in table.cells)
    known = set(phrase_key(" ".join(f"$ % {c.label} {c.heading} {c.printed}" for c in cells)))
    return "\n".join(line for line in text.splitlines() if set(phrase_key(line)) - known)
