from decimal import Decimal

import pytest
from lxml import html

from lazarus.engine import Engine
from lazarus.service.evidence import evidence_page
from lazarus.service.pages.marks import Sought, marked_page
from lazarus.settings import Settings
from tests.support.edgar import PAGE_BREAK, inline_filing, table

PROSE = "Anvil sales rose to $1,200 million from $1,000 million, as coyotes &lt;b&gt;kept buying."
STATEMENT = table(
    ["", '<td colspan="4">Year Ended December 31,</td>'],
    ["", '<td colspan="2">2023</td>', '<td colspan="2">2022</td>'],
    ["Net sales", "$", "1,204", "$", "1,000"],
    ["Costs:"],
    ["Cost of sales", "", "900", "", "800"],
    ["Restructuring", "", "", "", "50 (a)"],
    ["Interest expense", "", "4", "", "4"],
    ["Fees on 4.20% notes", "", "2", "", "3"],
    ["Net income", "$", "300", "$", "146"],
)
TWINS = "<p>Our backlog follows.</p>".join(
    table(["", f"{stage} 2023", f"{stage} 2022"], ["Anvils", "70", "60"], ["Magnets", "9", "8"])
    for stage in ("Ordered", "Shipped")
)
SALES, INTEREST = "Net sales $ 1,204 $ 1,000", "Interest expense 4 4"


@pytest.fixture(scope="module")
def acme(tmp_path_factory):
    folder = tmp_path_factory.mktemp("html")
    title = "<div>CONSOLIDATED STATEMENTS OF INCOME</div><div>(In millions)</div>"
    body = f"{title}{STATEMENT}<p>{PROSE}</p>{PAGE_BREAK}{TWINS}"
    (folder / "acme.htm").write_text(inline_filing(body))
    engine = Engine(Settings.load(home=folder / "home", dense=False, rerank=False))
    engine.ingest([folder / "acme.htm"], vectors=False)
    yield engine
    engine.close()


def marked(engine, *places, page=1):
    corpus = engine.corpus()
    return marked_page(corpus, corpus.filings[0].sha256, page, places)


def test_each_figure_stands_under_its_year_and_the_text_around_stays(acme):
    (above, drawn, below), _ = marked(acme)
    assert [heading[-4:] for heading in drawn.columns] == ["2023", "2022"]
    rows = {row.label.text: [cell.text for cell in row.cells] for row in drawn.rows}
    assert (rows["Restructuring"], rows["Costs:"], len(rows)) == (["", "50 (a)"], [], 7)
    assert "(In millions)" in above.runs[0].text and "coyotes" in below.runs[0].text


@pytest.mark.parametrize(
    ("place", "year"),
    [
        (Sought(SALES, "$1.2 billion"), "2023"),
        (Sought(SALES, amount=Decimal(1_000_000_000)), "2022"),
        (Sought("Interest expense", "4", column="Year Ended December 31, 2022"), "2022"),
        (Sought(INTEREST, "$4 million"), None),
        (Sought(SALES), None),
        (Sought("Stated interest rate  4.20%", "4.20%"), None),
    ],
)
def test_a_cell_is_marked_only_where_no_other_could_be_meant(acme, place, year):
    blocks, cells = marked(acme, place)
    assert [cell.heading[-4:] for cell in cells] == [year] * bool(year)
    assert sum(row.label.mark == "quote" for row in blocks[1].rows) == 1


def test_of_two_tables_with_one_row_the_columns_heading_decides(acme):
    _, cells = marked(acme, Sought("Anvils 70 60", "70", column="Shipped 2023"), page=2)
    assert [cell.heading for cell in cells] == ["Shipped 2023"]


def test_a_quote_is_marked_whatever_its_spacing_with_the_figure_in_it(acme):
    blocks, _ = marked(
        acme, Sought("sales rose to $1,200  million from $1,000 million", "$1.2 billion")
    )
    assert [(run.text, run.mark) for run in blocks[2].runs[1:3]] == [
        ("sales rose to ", "quote"), ("$1,200 million", "figure")
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("line", "last_years", "right"),
    [("net sales", "$1,000 million", "1,204"), ("net income", "$146 million", "300")],
)
def test_the_evidence_marks_the_right_years_cell_for_a_wrong_figure(acme, line, last_years, right):
    checked = acme.verify(f"What was Acme Anvil's {line} in FY2023?", last_years)
    page = html.fromstring(evidence_page(acme, checked.id))
    assert [cell.text.strip("$ ") for cell in page.xpath("//td/mark[@class='figure']")] == [right]
    assert not page.xpath("//div[@class='sheet']//b")


def test_the_evidence_quotes_each_row_once(acme):
    answer = acme.ask("What was Acme Anvil's net margin in FY2023?")
    quotes = html.fromstring(evidence_page(acme, answer.id)).xpath("//section/blockquote/text()")
    assert sorted(quote.split()[1] for quote in quotes) == ["income", "sales"]
