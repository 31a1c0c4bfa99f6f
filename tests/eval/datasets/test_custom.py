import json
from decimal import Decimal

import pytest
from openpyxl import Workbook

from lazarus.errors import InputError
from lazarus.eval.datasets import load
from lazarus.eval.grader import grade_text

CLEAN = 'question,answer\nSales in 2024?,"$1,755 million"\nMargin?,16.8%\nPet sales?,ABSTAIN\n'


def read(tmp_path, text, name="set.csv"):
    path = tmp_path / name
    path.write_bytes(text.encode())
    return load("custom", path)


def test_answers_are_read_as_figures_or_refusals(tmp_path):
    sales, margin, pets = read(tmp_path, CLEAN)
    assert (sales.gold.figures[0].amount, sales.gold.figures[0].unit) == (1_755_000_000, "usd")
    assert (margin.gold.figures[0].amount, margin.gold.figures[0].unit) == (
        Decimal("16.8"),
        "percent",
    )
    assert pets.gold.unanswerable


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Question;Expected Answer\nSales in 2024?;$1,755 million\n"
        "Margin?;16.8%\nPet sales?;ABSTAIN",
        "Our test set,\n,\n" + CLEAN.replace("Margin", ",\nMargin") + ",\n",
        "Answer\tOwner\tQUESTION\n$1,755 million\tx\tSales in 2024?\n"
        "16.8%\t\tMargin?\nABSTAIN\t\tPet sales?",
    ],
)
def test_a_sheet_as_people_save_it_reads_as_a_clean_one(tmp_path, text):
    assert read(tmp_path, text) == read(tmp_path, CLEAN)


def test_a_workbook_that_stores_a_percentage_as_a_fraction_still_grades_it(tmp_path):
    book = Workbook()
    for row in (["Question", "Answer"], ["What was the operating margin?", 0.168]):
        book.active.append(row)
    book.active["B2"].number_format = "0.0%"
    book.save(tmp_path / "set.xlsx")
    (item,) = load("custom", tmp_path / "set.xlsx")
    assert grade_text(item, "The operating margin was 16.8%.").correct
    assert grade_text(item, "The operating margin was 18.6%.").wrong


def test_typed_fields_are_preferred_to_the_words(tmp_path):
    rows = [
        {"id": "a", "question": "q", "answer": "about 1.8bn", "value": 1755e6, "unit": "usd",
         "evidence": [{"doc": "K_2024", "page": 7}]},
        {"id": "b", "kind": "text", "question": "q", "answer": "",
         "must_include": ["Gale", "nylon|silk"]},
    ]  # fmt: skip
    figure, words = read(tmp_path, "\n".join(map(json.dumps, rows)), "set.jsonl")
    assert grade_text(figure, "It was $1,755 million.").correct
    assert grade_text(figure, "It was $1,800 million.").wrong
    assert (figure.evidence[0].document, figure.evidence[0].page) == ("K_2024", 7)
    assert grade_text(words, "Silk from Gale Harbor.").correct
    assert grade_text(words, "Cotton from Gale Harbor.").verdict == "partial"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("question,answer\nSales?,\n", "Line 2 .* no answer"),
        ("question,answer\n,5\n", "Line 2 .*question"),
        ("question,notes\nSales?,x\n", "no header row with .*`answer`"),
        ("question,answer\nSales?,$1,755 million\n", "Line 2 .* more cells"),
        ("question,answer,value\nSales?,x,lots\n", "Line 2 .*value"),
        ("question;answer\nMargin?;16,8%\n", "Line 2 .*16,8%.* decimal"),
        ("question;answer\nSales?;1.755,5\n", r"Line 2 .*1\.755,5.* decimal"),
        ("question,answer\n", "no questions"),
    ],
)
def test_a_row_that_cannot_be_used_is_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)


def test_a_value_may_have_thousands_separators(tmp_path):
    [item] = read(tmp_path, 'question,value\nStores?,"1,577"\n')
    assert item.gold.figures[0].amount == 1577
