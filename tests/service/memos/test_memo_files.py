from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from lazarus.errors import InputError
from lazarus.service.memos.files import MAX_MEMO_BYTES, read_memo


def text_of(document):
    content = BytesIO()
    document.save(content)
    return read_memo("Memo.DOCX", content.getvalue())


def test_a_word_document_keeps_its_headings_lists_and_tables():
    document = docx.Document()
    document.add_heading("Nonesuch", 0)
    document.add_heading("Results", 2)
    paragraph = document.add_paragraph()
    paragraph.add_run("Sales.").bold = True
    paragraph.add_run(" They rose & rose.")
    document.add_paragraph("Kites", "List Bullet")
    document.add_paragraph("Windsocks", "List Bullet")
    table = document.add_table(3, 3)
    for row, texts in enumerate((("", "2024", "2023"), ("Sales", "1,755", "1,560"))):
        for column, text in enumerate(texts):
            table.cell(row, column).text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    table.cell(2, 1).merge(table.cell(2, 2)).text = "a|b"
    assert text_of(document).split("\n\n") == [
        "# Nonesuch",
        "## Results",
        "**Sales.** They rose & rose.",
        "- Kites\n- Windsocks",
        "|  | 2024 | 2023 |\n|---|---|---|\n| Sales | 1,755 | 1,560 |\n| Sales | a/b | a/b |",
    ]


def test_tracked_changes_are_read_as_accepted():
    document = docx.Document()
    paragraph = document.add_paragraph("Sales were ")._p
    for change, tag, words in (("del", "delText", "$9"), ("ins", "t", "$1,755 million.")):
        run = f"<w:r><w:{tag}>{words}</w:{tag}></w:r>"
        paragraph.append(parse_xml(f"<w:{change} {nsdecls('w')}>{run}</w:{change}>"))
    assert text_of(document) == "Sales were $1,755 million."


def test_wrapped_lines_are_joined_and_titles_lists_and_rows_are_not():
    typed = (
        "\ufeffResults\r\nIn the year just ended, the net sales of the company called\r\n"
        "Nonesuch were\r\n$1,755 million.\r\n- one\r\n  more\r\n- two\r\n| a | b |\r\n| c | d |\r\n"
    )
    assert read_memo("memo.txt", typed.encode()).splitlines() == [
        "Results",
        "In the year just ended, the net sales of the company called Nonesuch were $1,755 million.",
        "- one more",
        "- two",
        "| a | b |",
        "| c | d |",
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("memo.pdf", b"%PDF", "Save it as .docx, .md or .txt"),
        ("memo.docx", b"plain words", "not a Word document"),
        ("memo.txt", "caf\u00e9".encode("cp1252"), "not UTF-8"),
        ("memo.txt", "sales".encode("utf-16-le"), "not UTF-8"),
        ("memo.md", b" \n", "has no text"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(name, content, message):
    with pytest.raises(InputError, match=message):
        read_memo(name, content)


def test_a_file_that_is_too_large_packed_or_unpacked_is_refused():
    large, packed = b" " * (MAX_MEMO_BYTES + 1), BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", large)
    with pytest.raises(InputError, match="larger than the limit"):
        read_memo("memo.txt", large)
    with pytest.raises(InputError, match="unpacks to more"):
        read_memo("memo.docx", packed.getvalue())


def test_rows_pasted_from_a_spreadsheet_are_a_table_and_tabbed_bullets_are_not():
    typed = "\t2024\nSales\t1,755\n\n1.\tKites\n2.\tWindsocks"
    assert read_memo("memo.txt", typed.encode()) == (
        "|  | 2024 |\n|---|---|\n| Sales | 1,755 |\n\n1.\tKites\n2.\tWindsocks"
    )


def test_a_footnote_is_read_and_its_mark_is_no_figure():
    def part(root, inner):
        return f"<w:{root} {nsdecls('w')}>{inner}</w:{root}>"

    marked = '<w:r><w:t>Sales were $5</w:t><w:footnoteReference w:id="1"/></w:r>'
    note = '<w:footnote w:id="1"><w:p><w:r><w:t>Kites only.</w:t></w:r></w:p></w:footnote>'
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        archive.writestr(
            "word/document.xml", part("document", f"<w:body><w:p>{marked}</w:p></w:body>")
        )
        archive.writestr("word/footnotes.xml", part("footnotes", note))
    assert read_memo("memo.docx", content.getvalue()) == "Sales were $5\n\n- Kites only."
