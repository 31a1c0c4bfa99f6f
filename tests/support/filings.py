"""Small filings as real PDFs, laid out as filers lay them out.

A page is a list of blocks. A block is a paragraph (a string), a `Heading`, a `Centred` line, or a
table (a list of rows). A row is a label and then its figures: numbers are printed in accounting
style, and strings as they are. Spaces before a label indent it.
"""

from xml.sax.saxutils import escape

from reportlab.lib.pagesizes import letter
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

_MARGIN = 54
_WIDTH = letter[0] - 2 * _MARGIN
_FIGURE_WIDTH = 72
_BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=10, leading=12, spaceAfter=9)


class Heading(str):
    style = ParagraphStyle("heading", _BODY, fontName="Times-Bold", spaceBefore=6)


class Centred(str):
    style = ParagraphStyle("centred", _BODY, fontName="Times-Bold", alignment=1)


def write_pdf(path, pages, **options):
    """Write the pages, numbered at the foot, and return the path. The bytes never vary."""
    story = []
    for blocks in pages:
        story += [flowable for block in blocks for flowable in _flowables(block)] or [Spacer(1, 1)]
        story.append(PageBreak())
    margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN)
    document = SimpleDocTemplate(str(path), pagesize=letter, invariant=True, **margins, **options)
    document.build(story[:-1], onLaterPages=_number_page)
    return path


def write_filing(path, pages=(), *, company="Acme Anvil Corp", year=2023, **details):
    """A cover, as `cover` makes it, and then the pages, which so start at page 2."""
    return write_pdf(path, [cover(company, year, **details), *pages])


def cover(company, year, *, form="10-K", ended=None, ticker=None):
    """`ended` is a date as printed; without it, the period ends on December 31 of the year."""
    ended = ended or f"December 31, {year}"
    kind, period = {
        "10-K": ("ANNUAL", "For the fiscal year ended"),
        "10-Q": ("QUARTERLY", "For the quarterly period ended"),
        "8-K": ("CURRENT", "Date of Report (Date of earliest event reported):"),
    }[form]
    lines = (
        "UNITED STATES",
        "SECURITIES AND EXCHANGE COMMISSION",
        "Washington, D.C. 20549",
        f"FORM {form}",
        f"{kind} REPORT PURSUANT TO SECTION 13 OR 15(d) OF THE SECURITIES EXCHANGE ACT OF 1934",
        f"{period} {ended}",
        company,
        "(Exact name of registrant as specified in its charter)",
    )
    securities = [
        ["Title of each class", "Trading Symbol", "Exchange"],
        ["Common Stock", ticker, "None"],
    ]
    listed = ["Securities registered pursuant to Section 12(b) of the Act:", securities]
    return [*map(Centred, lines), *(listed if ticker else ())]


def statement(
    title, years, rows, *, scale="(In millions, except per share amounts)", day="December 31"
):
    """The blocks of one financial statement, with a column for each year."""
    period = f"{day}," if "balance" in title.lower() else f"Year Ended {day},"
    return [Centred(title), Centred(scale), [["", period], ["", *map(str, years)], *rows]]


def printed(figure, currency=""):
    if isinstance(figure, str):
        return figure
    digits = f"{abs(figure):,}" if isinstance(figure, int) else f"{abs(figure):,.2f}"
    return currency + ("—" if not figure else f"({digits})" if figure < 0 else digits)


def _flowables(block):
    if isinstance(block, str):
        return [Paragraph(escape(block), getattr(block, "style", _BODY))]
    return [_table(block), Spacer(1, 12)]


def _table(rows):
    columns = max(map(len, rows))
    style = [
        ("FONT", (0, 0), (-1, -1), "Times-Roman", 9),
        ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
        ("TOPPADDING", (0, 0), (-1, -1), 1),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 1),
    ]
    cells, currency = [], "$ "
    for number, (label, *figures) in enumerate(rows):
        whole_row = (1, number), (-1, number)
        indent = len(label) - len(label.lstrip())
        style.append(("LEFTPADDING", (0, number), (0, number), 6 * indent))
        if not label and all(isinstance(figure, str) for figure in figures):
            style.append(("LINEBELOW", *whole_row, 0.5, "black"))
            if len(figures) == 1:
                style += [("SPAN", *whole_row), ("ALIGN", *whole_row, "CENTER")]
        elif label.strip().startswith("Total"):
            style.append(("LINEABOVE", *whole_row, 0.5, "black"))
        padding = [""] * (columns - 1 - len(figures))
        cells.append([label.strip(), *(printed(figure, currency) for figure in figures), *padding])
        if not all(isinstance(figure, str) for figure in figures):
            currency = ""
    widths = [_WIDTH - 12 - _FIGURE_WIDTH * (columns - 1), *[_FIGURE_WIDTH] * (columns - 1)]
    return Table(cells, colWidths=widths, style=style)


def _number_page(canvas, _document):
    canvas.setFont("Times-Roman", 9)
    canvas.drawCentredString(letter[0] / 2, 30, str(canvas.getPageNumber()))


def write_html_filing(path, pages=(), *, company="Acme Anvil Corp", year=2023, **details):
    """What `write_filing` makes, as HTML with no tags."""
    sheets = ("".join(map(_html, page)) for page in [cover(company, year, **details), *pages])
    body = '<hr style="page-break-after:always">'.join(sheets)
    path.write_text(f"<html><body>{body}</body></html>", encoding="utf-8")
    return path


def _html(block):
    if isinstance(block, str):
        return f"<p>{escape(block)}</p>"
    rows, currency = [], "$"
    for label, *figures in block:
        span = max(map(len, block)) - 1 if len(figures) == 1 and not label else 1
        indent = 6 * (len(label) - len(label.lstrip()))
        cells = (f"<td colspan={span}>{escape(printed(f, currency))}</td>" for f in figures)
        rows.append(f'<tr><td style="padding-left:{indent}pt">{escape(label)}</td>{"".join(cells)}')
        if not all(isinstance(figure, str) for figure in figures):
            currency = ""
    return f"<table>{''.join(rows)}</table>"
