"""The PDF table reader against the XBRL tags of the same filings.

Chromium prints each EDGAR filing to PDF with an invisible link on every tagged figure, which
gives the figure's true place. The reader sees only the PDF's text. A tag is right when the cell
at that place has its value, printed sign, scale, unit and period.

    python benchmarks/tables_xbrl.py --data DATA [--paper a4] [--keep FOLDER] [--misses]
"""

import argparse
import re
import shutil
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path

from lxml import etree
from pypdf import PdfReader

from lazarus.corpus.readers.filing import read_filing
from lazarus.settings.ingest import IngestSettings
from lazarus.values.facts import Box, Cell, Table

_LINK = "urn:figure:"
#: Each wraps the labels and breaks the pages in other places.
PAPERS = {
    "letter": "",
    "a4": "@page { size: A4; margin: 18mm } body { zoom: 0.7 }",
    "landscape": "@page { size: letter landscape }",
}


@dataclass(frozen=True)
class Truth:
    concept: str
    #: "face" before the first note, and "notes" in any table after it.
    part: str
    amount: Decimal
    negative: bool
    unit: str
    end: date
    months: int
    fiscal_year: int


#: A link's number, its page, and its middle as fractions of the page.
Place = tuple[int, int, float, float]
#: A tag, its page, the cell at its place, and what is wrong with that.
Outcome = tuple[Truth, int, Cell | None, str | None]


def named(root: etree._Element, name: str) -> list[etree._Element]:
    return list(root.iter(f"{{*}}{name}"))


def text_of(element: etree._Element) -> str:
    return " ".join("".join(element.itertext()).split())


def read_truths(root: etree._Element) -> dict[int, Truth]:
    """The figures tagged in tables, by their order among all that are tagged."""
    periods = {context.get("id"): period_of(context) for context in named(root, "context")}
    units = {unit.get("id"): unit_of(text_of(unit)) for unit in named(root, "unit")}
    focus = next(e for e in named(root, "nonNumeric") if e.get("name").endswith("FiscalYearFocus"))
    year_start = periods[focus.get("contextRef")][0]
    truths = {}
    part, order = "face", -1
    for element in root.iter("{*}nonFraction", "{*}nonNumeric"):
        concept = element.get("name")
        if element.tag.endswith("nonNumeric"):
            if truths and concept.endswith("TextBlock"):
                part = "notes"
            continue
        order += 1
        cell = next(element.iterancestors("{*}td"), None)
        printed = text_of(element)
        if cell is None or concept.startswith(("dei:", "ecd:")) or not printed:
            continue
        digits = re.sub(r"[^\d.]", "", printed) or "0"
        unit = units[element.get("unitRef")]
        scale = Decimal(10) ** int(element.get("scale", 0))
        start, end = periods[element.get("contextRef")]
        # A balance on the first day of a year is the one that closed the year before.
        years_on = ((end - year_start).days - 15) // 365.25
        truths[order] = Truth(
            concept,
            part,
            amount=Decimal(digits) * (1 if unit == "pure" else scale),
            negative=is_negative(element, cell),
            unit=unit,
            end=end,
            months=round((end - start).days / 30.4),
            fiscal_year=int(text_of(focus)) + int(years_on),
        )
    return truths


def is_negative(element: etree._Element, cell: etree._Element) -> bool:
    """Whether the figure is printed in brackets of its own, or alone after a minus sign."""
    printed, text = re.escape(text_of(element)), text_of(cell)
    if re.fullmatch(rf"\$? ?[(-] ?\$? ?{printed}\W*", text):
        return True
    before = element.xpath("string(preceding::text()[normalize-space()][1])").strip()
    after = element.xpath("string(following::text()[normalize-space()][1])").strip()
    return before.endswith("(") and after.startswith(")")


def period_of(context: etree._Element) -> tuple[date, date]:
    days = [date.fromisoformat(text_of(day)) for day in named(context, "period")[0]]
    return days[0], days[-1]


def unit_of(measures: str) -> str:
    if currency := re.search(r"iso4217:([A-Z]{3})", measures):
        return currency[1].lower() + ("_per_share" if "shares" in measures else "")
    return "pure" if "pure" in measures else "count"


def print_with_links(root: etree._Element, pdf: Path, paper: str) -> None:
    style = etree.SubElement(named(root, "head")[0], "{http://www.w3.org/1999/xhtml}style")
    style.text = PAPERS[paper]
    for order, element in enumerate(named(root, "nonFraction")):
        inner = element
        while len(inner):
            inner = inner[0]
        link = etree.Element("{http://www.w3.org/1999/xhtml}a", href=f"{_LINK}{order}")
        link.set("style", "color: inherit; text-decoration: none")
        # A figure may be tagged twice, and links cannot nest. The outer tag is the one scored.
        if not inner.tag.endswith("}a"):
            link.text, inner.text = inner.text, None
            inner.append(link)
    page = pdf.with_suffix(".xhtml")
    page.write_bytes(etree.tostring(root))
    subprocess.run(
        [
            shutil.which("chromium") or "chromium-browser",
            *("--headless", "--no-sandbox", "--disable-background-networking"),
            *("--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"),
            f"--user-data-dir={pdf.parent / 'profile'}",
            "--no-pdf-header-footer",
            f"--print-to-pdf={pdf}",
            page.as_uri(),
        ],
        check=True,
        capture_output=True,
    )


def places(pdf: Path) -> Iterator[Place]:
    for number, page in enumerate(PdfReader(pdf).pages, 1):
        width, height = float(page.mediabox.width), float(page.mediabox.height)
        for annotation in (found.get_object() for found in page.get("/Annots", ())):
            target = str(annotation.get("/A", {}).get("/URI", ""))
            if target.startswith(_LINK):
                left, bottom, right, top = map(float, annotation["/Rect"])
                middle = (left + right) / 2 / width, 1 - (bottom + top) / 2 / height
                yield int(target.removeprefix(_LINK)), number, *middle


def holds(box: Box | None, x: float, y: float) -> bool:
    return box is not None and box[0] <= x <= box[2] and box[1] <= y <= box[3]


def fault(truth: Truth, cell: Cell) -> str | None:
    """The first thing that is wrong with a cell."""
    if truth.amount:
        if abs(cell.amount) != truth.amount:
            digits = {
                amount.normalize().as_tuple().digits for amount in (cell.amount, truth.amount)
            }
            return "scale" if len(digits) == 1 else "value"
        if (cell.amount < 0) != truth.negative:
            return "sign"
        if cell.unit not in (("percent", "ratio") if truth.unit == "pure" else (truth.unit,)):
            return "unit"
    elif cell.amount:
        return "value"
    period = cell.period
    if period is None:
        return "no period"
    if period.fiscal_year != truth.fiscal_year:
        return "year"
    if period.end and abs((period.end - truth.end).days) > 1:
        return "date"
    # A bare "2024" over a note's column leaves the length open, which is not an error there.
    unsaid = period.months is None and truth.part == "notes" and truth.months in (0, 12)
    return None if unsaid or period.months == truth.months else "length"


def score(source: Path, folder: Path, paper: str) -> Iterator[Outcome]:
    root = etree.parse(source, etree.XMLParser(huge_tree=True, resolve_entities=False)).getroot()
    truths = read_truths(root)
    pdf = folder / f"{source.stem}-{paper}.pdf"
    if not pdf.exists():
        print_with_links(root, pdf, paper)
    yield from compare(truths, places(pdf), read_filing(pdf, IngestSettings()).tables)


def compare(
    truths: dict[int, Truth], placed: Iterable[Place], tables: Iterable[Table]
) -> Iterator[Outcome]:
    cells: dict[int, list[Cell]] = defaultdict(list)
    for table in tables:
        cells[table.page] += table.cells
    # A row that the edge of the page cuts through is printed on both pages.
    found: dict[int, list[tuple[int, Cell | None]]] = defaultdict(list)
    for order, page, x, y in placed:
        found[order] += [(page, cell) for cell in cells[page] if holds(cell.box, x, y)] or [
            (page, None)
        ]
    for order, truth in truths.items():
        outcomes = [
            (truth, *at, fault(truth, at[1]) if at[1] else "not read") for at in found[order]
        ]
        if outcomes:
            yield min(outcomes, key=lambda outcome: (outcome[3] is not None, outcome[2] is None))


def describe(source: Path, outcome: Outcome) -> str:
    truth, page, cell, wrong = outcome
    wanted = f"{truth.concept} {truth.amount:f} {truth.unit} {truth.end}/{truth.months}"
    read = cell and f"{cell.label[:40]!r} {cell.heading[:40]!r} {cell.amount} {cell.unit}"
    return (
        f"{truth.part} {source.stem} p{page} {wrong}: {wanted}; read {read} {cell and cell.period}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds edgar/")
    parser.add_argument("--paper", choices=PAPERS, default="letter")
    parser.add_argument("--keep", type=Path, help="keep the printed PDFs here, and reuse them")
    parser.add_argument("--misses", action="store_true", help="list each figure read wrongly")
    arguments = parser.parse_args()
    counts: dict[str, Counter[str | None]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        for source in sorted((arguments.data / "edgar").glob("*.htm*")):
            for outcome in score(source, folder, arguments.paper):
                counts[outcome[0].part][outcome[3]] += 1
                if outcome[3] and arguments.misses:
                    print(describe(source, outcome))
    for part, count in sorted(counts.items()):
        total, right = count.total(), count.pop(None, 0)
        faults = ", ".join(f"{name} {number}" for name, number in count.most_common())
        print(f"{part}: {right}/{total} = {right / total:.3f}  {faults}")


if __name__ == "__main__":
    main()
