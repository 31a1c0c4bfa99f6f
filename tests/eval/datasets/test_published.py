import json
from decimal import Decimal

import pytest

from lazarus.errors import InputError
from lazarus.eval.datasets import load
from lazarus.eval.grader import grade_text
from lazarus.values.answer import Value
from tests.support.data import DATA, needs_data
from tests.support.excerpts import LEAD, NOTE, finqa_entry, finqa_file, tatqa_file


def is_right(item, amount, unit):
    return grade_text(item, "", Value(amount=Decimal(amount), unit=unit)).correct


def financebench(folder, **changes):
    row = {
        "financebench_id": "fb1",
        "company": "Nonesuch Kites",
        "doc_name": "NONESUCH_2024_10K",
        "question_type": "metrics-generated",
        "question": "What was Nonesuch's FY2024 capex, in USD millions?",
        "answer": "$128.00",
        "evidence": [{"evidence_page_num": 8}],
    }
    (folder / "financebench_open_source.jsonl").write_text(json.dumps(row | changes) + "\n")
    return load("financebench", folder)[0]


def test_financebench_pages_are_counted_from_one(tmp_path):
    (page,) = financebench(tmp_path).evidence
    assert (page.document, page.page) == ("NONESUCH_2024_10K", 9)


def test_a_financebench_answer_takes_the_scale_that_its_question_asks_for(tmp_path):
    item = financebench(tmp_path)
    assert is_right(item, "128e6", "usd")
    assert not is_right(item, "128", "usd")


def test_a_financebench_question_that_names_no_company_is_given_its_own(tmp_path):
    item = financebench(tmp_path, question="Were there any acquisitions?")
    assert item.question == "Nonesuch Kites: Were there any acquisitions?"


def test_tatqa_answers_carry_their_scale(tmp_path):
    path = tatqa_file(
        tmp_path / "t.json",
        ("Change?", -100, "arithmetic", "thousand"),
        ("Loss?", ["(64)"], "span", "million"),
        ("Growth?", 7.14, "arithmetic", "percent"),
    )
    change, loss, growth = load("tatqa", path)
    assert is_right(change, "-100000", "usd")
    assert not is_right(change, "-100", "usd")
    assert is_right(loss, "-64e6", "usd")
    assert is_right(growth, "7.142857", "percent")
    assert not is_right(growth, "7.2", "percent")


def test_a_tatqa_table_stands_after_the_words_that_introduce_it(tmp_path):
    (item,) = load("tatqa", tatqa_file(tmp_path / "t.json", ("Why?", ["closed"], "span", "")))
    assert (item.context.before, item.context.after) == ((LEAD,), (NOTE,))


def test_finqa_execution_is_right_within_one_percent(tmp_path):
    entry = finqa_entry("A/1-1", "growth?", "subtract(1200, 1000), divide(#0, 1000)", 0.2, "20%")
    (item,) = load("finqa", finqa_file(tmp_path / "f.json", entry))
    assert item.kind == "2 steps"
    assert is_right(item, "20.19", "percent")
    assert not is_right(item, "20.21", "percent")
    assert not is_right(item, "-20", "percent")


def test_finqa_text_is_restored_from_its_tokens(tmp_path):
    text = ["the company 2019s margin was 5% ( 5 % ) , or $ 3.1 million ."]
    entry = finqa_entry("A/1-1", "what?\\n", "add(1, 2)", 3, pre_text=text)
    (item,) = load("finqa", finqa_file(tmp_path / "f.json", entry))
    assert item.context.before == ("the company’s margin was 5%, or $3.1 million.",)
    assert item.context.table[1] == ("Kites", "$1,200", "$1,000", "$900")
    assert item.question == "what?"


@pytest.mark.parametrize("kind", ["financebench", "finqa", "tatqa"])
@pytest.mark.parametrize("content", ["", "[]", "{", '[{"id": 1}]', "question,answer\na,b"])
def test_a_file_of_another_format_is_refused_by_name(tmp_path, kind, content):
    path = tmp_path / "other.json"
    path.write_text(content)
    with pytest.raises(InputError, match=r"other\.json"):
        load(kind, path)


def test_a_repeated_id_is_refused(tmp_path):
    entry = finqa_entry("A/1-1", "what?", "add(1, 2)", 3)
    with pytest.raises(InputError, match="A/1-1"):
        load("finqa", finqa_file(tmp_path / "f.json", entry, entry))


@needs_data
def test_the_real_sets_load_whole():
    assert len(load("financebench", DATA / "financebench")) == 62
    assert len(load("finqa", DATA / "finqa" / "train_100.json")) == 100
    own = load("custom", DATA / "analyst.jsonl")
    assert (len(own), sum(item.gold.unanswerable for item in own)) == (100, 12)
