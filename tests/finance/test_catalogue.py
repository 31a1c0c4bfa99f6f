import pytest

from lazarus.errors import InputError
from lazarus.finance.catalogue import load_catalogue
from lazarus.text.words import label_key

EXTENSION = """
[formulas.research_cover]
expression = "GrossProfit / ResearchAndDevelopmentExpense"
convention = "gross profit over research and development"

[conventions.decrease]
choice = "magnitude"
"""


def test_there_are_forty_formulas_or_more_and_each_states_its_convention():
    formulas = load_catalogue().formulas
    assert len(formulas) >= 40
    assert [key for key, formula in formulas.items() if not formula.convention] == []


def test_a_users_file_adds_a_formula_and_changes_a_convention(two_companies, tmp_path):
    (path := tmp_path / "ours.toml").write_text(EXTENSION, encoding="utf-8-sig", newline="\r\n")
    engine = two_companies.variant(catalogue=path)
    cover = engine.ask("What was Acme's research cover in 2023?")
    assert (cover.status, float(cover.value.amount)) == ("verified", 380 / 80)
    assert engine.ask("By how much did Acme's revenue fall in 2024?").value.amount == 100 * 10**6


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ({"formulas": {"x": {"expression": "Revenues / Nothing"}}}, "Nothing is no concept"),
        ({"formulas": {"x": {"expression": "y"}, "y": {"expression": "x"}}}, "defined by itself"),
        ({"formulas": {"x": {"expression": "open('f')"}}}, "A formula may use"),
        ({"concepts": {"X": {"rows": ["(unclosed"]}}}, "not a regular expression"),
        ({"conventions": {"decrease": {"choice": "upside down"}}}, "one of signed, magnitude"),
        ({"phrases": {"magic": ["please"]}}, "no such role"),
    ],
)
def test_a_bad_entry_is_named(extra, cause):
    with pytest.raises(InputError, match=cause):
        load_catalogue([extra])


def test_a_name_that_repeats_a_word_is_not_found_in_any_order():
    assert load_catalogue().in_any_order(["cash", "restricted"]).name == "restricted cash"


@pytest.mark.parametrize(
    ("key", "label", "heading"),
    [
        ("ContractWithCustomerLiabilityCurrent", "Deferred income", "Current liabilities"),
        ("StockholdersEquity", "Total members' equity", "Members' equity"),
    ],
)
def test_a_line_is_known_by_what_other_kinds_of_filer_call_it(key, label, heading):
    assert load_catalogue().measure(key).rank(label_key(label), [label_key(heading)]) is not None


def test_the_total_of_equity_comes_before_a_row_that_has_its_name():
    equity = load_catalogue().measure("StockholdersEquity")
    total, row = (label_key(f"{word} shareholders' equity") for word in ("Total", ""))
    assert equity.rank(total) < equity.rank(row)
