import pytest
from hypothesis import given
from hypothesis import strategies as st

from lazarus.corpus.readers.html import parse_html, read_html
from lazarus.errors import LimitError, UnreadableFileError
from tests.support.edgar import PAGE_BREAK, income_statement, inline_filing, table
from tests.support.reading import cells, read


@pytest.fixture
def html(tmp_path):
    return lambda body, **more: read(
        tmp_path / "f.htm", f"<html><body>{body}</body></html>", **more
    )


def texts(parsed):
    return [page.text for page in parsed.pages]


def test_text_is_set_as_a_browser_sets_it(html):
    parsed = html(
        "<script>alert(1)</script><!-- note --><P>Net <B>in</B><FONT>come</FONT>\n rose<BR>again"
        '<DIV STYLE="DISPLAY: none">secret</DIV> &amp; again</P><div>R&amp;D&nbsp;too</div>'
    )

    assert parsed.pages[0].text.split("\n\n") == ["Net income rose", "again", "& again", "R&D too"]


@pytest.mark.parametrize(
    "body",
    [
        f"<p>One</p>{PAGE_BREAK}<p>Two</p>{PAGE_BREAK}",
        '<p>One</p><P STYLE="PAGE-BREAK-BEFORE: always">Two</P>',
        f'<p>One</p>{PAGE_BREAK}<div style="break-before:page"></div><p>Two</p>',
        '<div style="page-break-after: always">One</div><div>Two</div>',
        '<table><tr><td>One</td></tr><tr style="break-before:page"><td>Two</td></tr></table>',
    ],
)
def test_pages_are_the_filings_own(html, body):
    assert texts(html(body)) == ["One", "Two"]


def test_a_long_document_with_no_breaks_is_cut_into_pages_but_never_above_a_table(html):
    titles = [f"Sales of {letter * 3}" for letter in "ABCDEFGHJKLMNOPQRSTUWYZ"]
    prose, grid = f"<p>{'Anvils fall. ' * 120}</p>", table(["", "2023"], ["Anvils", "$5"])

    parsed = html("".join(f"{prose}<p>{title}</p>{grid}" for title in titles))

    assert 5 < len(parsed.pages) < 10
    assert [found.title for found in parsed.tables] == titles


def test_untagged_tables_are_read_through_spans_and_cells_of_signs(html):
    parsed = html(
        "<p>The following table shows results (in thousands):</p>"
        + table(
            ['<td rowspan="2"></td>', '<td colspan="6">Year Ended December 31,</td>'],
            ['<td colspan="3">2023</td>', '<td colspan="3">2022</td>'],
            ["Other income:", '<td colspan="6"></td>'],
            ['<td style="padding-left:1em">Gain</td>', "$", "(1,577", ")", "$", "96", ""],
            ['<td style="padding-left:1em">Fees</td>', "", "", "", "", "12<sup>1</sup>", ""],
        )
    )

    found = [(c.label, c.parents, c.amount, str(c.period)) for c in parsed.tables[0].cells]
    assert [(label, amount, period) for label, _, amount, period in found] == [
        ("Gain", -1_577_000, "FY2023"),
        ("Gain", 96_000, "FY2022"),
        ("Fees", 12_000, "FY2022"),
    ]
    assert {parents for _, parents, _, _ in found} == {("Other income",)}
    assert "Gain  $ (1,577)  $ 96" in parsed.pages[0].text


def test_a_mark_raised_by_its_style_is_no_digit(html):
    mark = '<span style="position:relative;top:-2.8pt">2</span>'

    parsed = html(table(["", "2023"], ["Stores", f"41{mark}"], ["Depots", "7"]))

    assert cells(parsed, "Stores")[0].amount == 41


def test_tables_that_only_lay_out_text_are_text(html):
    inner = table(["", "2023"], ["Stores", "41"])
    body = table(["Item 2.", "Properties"]) + table(["(1)", "Leased."], ["&#8226;", "Owned."])

    parsed = html(table([body + inner]))

    assert texts(parsed) == ["Item 2.  Properties\n\n(1) Leased.\n\n• Owned.\n\n2023\nStores  41"]
    assert [found.section for found in parsed.tables] == ["Item 2. Properties"]


def test_a_preformatted_table_is_read_as_text(html):
    parsed = html(f"<pre>{'':30}2023     2022\nStores{'':26}41       39\n</pre>")

    assert [cell.amount for cell in cells(parsed, "Stores")] == [41, 39]


@pytest.mark.parametrize(
    ("head", "encoding"), [("", "utf-8"), ("", "utf-8-sig"), ("<meta charset=cp1252>", "cp1252")]
)
def test_a_page_is_utf8_unless_it_declares_otherwise(tmp_path, head, encoding):
    page = f"<html><head>{head}</head><body>Acme’s €5</body></html>"

    assert texts(read(tmp_path / "f.html", page.encode(encoding))) == ["Acme’s €5"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (inline_filing(income_statement())[:-90], "cut short"),
        ("<html><body><img src='scan.png'></body></html>", "no text"),
        (f"<html><body>{'<div>' * 5000}Lost</body></html>", "cannot be read past line 1"),
        (b"\x1f\x8b\x08\x00 packed", "archive, unpack it"),
        (b"\x01\x00\x02 binary", "not UTF-8 text"),
        (b"<meta charset=utf-8><p>Acme\x92s</p>", r"not the utf-8 text .* \(line 1\)"),
    ],
    ids=["cut", "blank", "deep", "packed", "binary", "mislabelled"],
)
def test_a_file_that_would_lose_text_is_refused(tmp_path, content, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        read(tmp_path / "f.htm", content)


def test_the_page_limit_holds(html):
    with pytest.raises(LimitError, match="3 pages, and the limit is 2"):
        html(f"<p>Page</p>{PAGE_BREAK}" * 3, max_pages=2)


_SOUP = [
    "<table>", "</table>", "<tr>", "</tr>", "<td>", "<td rowspan=3 colspan=2>", "</td>", "<p>",
    "<pre>", "</pre>", "<sup>", "</sup>", "<br>", PAGE_BREAK, "<th colspan=0>", " 12 ", " $ ",
]  # fmt: skip


@given(st.lists(st.sampled_from([*_SOUP, " word "]), max_size=40))
def test_no_word_is_lost_however_the_tags_nest(parts):
    (pieces,), _ = read_html([parse_html(f"<html><body>{''.join(parts)}</body></html>".encode())])

    assert sum(piece.text.count("word") for piece in pieces) == parts.count(" word ")


def test_the_upper_case_markup_of_older_filings(tmp_path):
    def row(label, indent, *figures):
        gap = '<TD><FONT SIZE="1">&nbsp;&nbsp;</FONT></TD>'
        amounts = "".join(
            f"{gap}<TD><FONT>{figure}<TD NOWRAP>{end}&nbsp;" for figure, end in figures
        )
        style = f"margin-left:{indent}em; text-indent:-1.00em"
        return f'<TR><TD><P STYLE="{style}"><FONT SIZE="2">{label}</FONT></P></TD>{amounts}</TR>'

    years = "".join(f"<TD></TD><TD COLSPAN=2><B>{year}</B></TD>" for year in (2009, 2008))
    content = (
        "<DOCUMENT>\n<TYPE>10-K\n<SEQUENCE>1\n<TEXT>\n<HTML><BODY><P>Cover"
        "<p Style='page-break-before:always'><HR><P>Acme&#146;s results (in millions):</P>"
        f"<TABLE><TR><TD>&nbsp;</TD>{years}</TR>{row('Other:', 1)}"
        f"{row('Gains', 3, ('&#151;', ''), ('(12', ')'))}{row('Net', 1, ('5', ''), ('7', ''))}"
        "</TABLE></BODY></HTML>\n</TEXT>\n</DOCUMENT>"
    )

    parsed = read(tmp_path / "d10k.htm", content)

    (found,) = parsed.tables
    assert parsed.pages[found.page - 1].text.startswith("Acme’s results")
    assert [(c.parents, c.amount, c.period.fiscal_year) for c in found.cells[:3]] == [
        (("Other",), 0, 2009),
        (("Other",), -12_000_000, 2008),
        ((), 5_000_000, 2009),
    ]


def test_a_page_that_no_printed_page_could_hold_is_cut_too(html):
    prose = f"<p>{'Anvils fall. ' * 120}</p>"
    assert len(html(f"<p>Cover</p>{PAGE_BREAK}{prose * 20}").pages) == 2
    assert len(html(f"<p>Cover</p>{PAGE_BREAK}{prose * 40}").pages) > 8


def test_a_scale_word_in_a_cell_of_its_own_belongs_to_the_figure_before(html):
    parsed = html(table(["", "", "2023"], ["Intrinsic value", "$", "48", "million"]))
    assert cells(parsed, "Intrinsic value")[0].amount == 48 * 10**6
    assert "$ 48 million" in parsed.pages[0].text
