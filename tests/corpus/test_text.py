import pytest

from lazarus.errors import UnreadableFileError
from tests.support.edgar import CIK, income_statement, inline_filing, submission
from tests.support.reading import cells, read

FILING = """<PAGE>
                    SECURITIES AND EXCHANGE COMMISSION
                          Washington, D.C. 20549
                                FORM 10-K
   ANNUAL REPORT PURSUANT TO SECTION 13 OF THE SECURITIES EXCHANGE ACT OF 1934
                For the fiscal year ended December 31, 1998

                              ACME ANVIL CORP
          (Exact name of registrant as specified in its charter)
<PAGE>   2
ITEM 1.  BUSINESS

     Acme Anvil Corp makes anvils.  Sales  to  coyotes  were  about  $ 40
million in 1998,  and the Company  believes  that they will  grow  by  12
percent.
<PAGE>   3
                     CONSOLIDATED STATEMENTS OF INCOME
                              (In thousands)
<TABLE>
<CAPTION>
                                               Year Ended December 31,
                                               -----------------------
                                                  1998          1997
                                               ---------     ---------
<S>                                            <C>           <C>
Net sales ...................................  $  52,300     $  48,100
Costs, net of rebates of $12 and $15:
  Cost of sales .............................     50,000        49,000
                                               ---------     ---------
Net income (loss) ...........................  $   2,300 $        (900)
                                               =========     =========
</TABLE>
"""


@pytest.mark.parametrize(
    "saved", [FILING, "\ufeff" + FILING.replace("\n", "\r\n")], ids=["lf", "crlf"]
)
def test_a_text_filing_has_an_identity_pages_and_statements(tmp_path, saved):
    parsed = read(tmp_path / "f.txt", saved)

    (statement,) = (table for table in parsed.tables if table.statement)
    assert (parsed.identity.company, parsed.identity.fiscal_year) == ("Acme Anvil Corp", 1998)
    assert (statement.statement, statement.page) == ("income", 3)
    assert [(c.amount, str(c.period)) for c in cells(parsed, "Net income (loss)")] == [
        (2_300_000, "FY1998"),
        (-900_000, "FY1997"),
    ]


def test_justified_lines_are_one_paragraph_and_no_table(tmp_path):
    page = read(tmp_path / "f.txt", FILING).pages[1]

    assert page.section == "Item 1. Business"
    assert "were about $ 40 million in 1998, and the Company" in page.text


def test_a_table_pasted_with_tabs(tmp_path):
    pasted = "Stores\n\t2023\t2022\nOwned\t41\t39\nLeased\t\t7\n"

    (found,) = cells(read(tmp_path / "f.txt", pasted), "Leased")

    assert (found.amount, found.period.fiscal_year) == (7, 2022)


def test_a_blank_page_keeps_the_numbers_of_those_after_it(tmp_path):
    pages = read(tmp_path / "f.txt", "\fTwo\f\fFour\f").pages

    assert [page.text for page in pages] == ["", "Two", "", "Four"]


def test_text_that_is_not_utf8_is_refused_with_its_line(tmp_path):
    with pytest.raises(UnreadableFileError, match=r"not UTF-8 text \(line 2\)"):
        read(tmp_path / "f.txt", "Acme\nAcme’s".encode("cp1252"))


def test_a_submission_is_its_form_and_exhibits_without_pictures_and_data(tmp_path):
    content = submission(
        ("10-K", f"<XBRL>\n{inline_filing('<p>See the exhibit.</p>')}\n</XBRL>"),
        ("EX-13", f"<html><body>{income_statement()}</body></html>"),
        ("EX-21", "Subsidiaries: none."),
        ("GRAPHIC", "begin 644 logo.jpg\nM_]C_X\nend"),
        ("XML", "<html><body>Rendered data</body></html>"),
    )

    parsed = read(tmp_path / "full-submission.txt", content)

    assert [page.text[:12] for page in parsed.pages] == [
        "See the exhi",
        "CONSOLIDATED",
        "Subsidiaries",
    ]
    assert (parsed.identity.cik, parsed.identity.aliases) == (CIK, ("ROADRUNNER TRAPS INC",))
    assert cells(parsed, "Net sales")[0].tag == "us-gaap:Revenues"


def test_a_submission_that_is_cut_short_is_refused(tmp_path):
    with pytest.raises(UnreadableFileError, match="cut short"):
        read(tmp_path / "f.txt", submission(("10-K", FILING), ("EX-13", FILING))[:-200])
