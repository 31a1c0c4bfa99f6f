import pytest

from lazarus.corpus.readers.sheets import read_rows
from lazarus.errors import InputError


def test_one_column_may_hold_commas_without_quotes(tmp_path):
    (path := tmp_path / "q.csv").write_text("Question\nSales, by year?\nCapex?\n")

    rows = read_rows(path, {"question": ()})

    assert [(row.line, row["question"]) for row in rows] == [(2, "Sales, by year?"), (3, "Capex?")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("q.csv", b"other\n1\n", "no header row with `id` or `answer`"),
        ("q.jsonl", b'{"id": 1}\n\n{"id"\n', "Line 3 of q.jsonl is not JSON"),
        ("q.xlsx", b"PK\x03\x04 cut short", "not an Excel workbook"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)

    with pytest.raises(InputError, match=cause):
        read_rows(tmp_path / name, {}, {"id": (), "answer": ()})
