import pytest

from lazarus.errors import InputError, NotFoundError
from tests.support.outlooks import STRIKE, TARIFFS


@pytest.fixture(scope="module")
def annual(outlooks):
    return outlooks.diff("Acme 2022 10-K", "Acme 2023 10-K")


def marked(version):
    return [version.text[start:end] for start, end in version.marks]


def test_added_and_removed_paragraphs_have_their_pages(annual):
    first = annual.changes[0]
    assert (first.kind, first.after.text, first.after.page) == ("added", TARIFFS, 2)
    assert STRIKE in [change.before.text for change in annual.changes if change.kind == "removed"]


def test_the_changed_words_are_marked_on_both_sides(annual):
    change = next(c for c in annual.changes if c.kind == "reworded" and "steel" in c.after.text)
    assert (marked(change.before), marked(change.after)) == (["two mills"], ["a single mill"])


def test_what_only_rolls_forward_comes_last(annual):
    change = next(c for c in annual.changes if c.after and "employees" in c.after.text)
    assert (change.kind, marked(change.after)) == ("rolled", ["2023", "455"])
    assert annual.changes[-1].kind == "rolled"


def test_an_unchanged_paragraph_is_only_counted(annual):
    assert not any("compete" in change.after.text for change in annual.changes if change.after)
    assert annual.unchanged


def test_a_restated_figure_is_called_out(annual):
    found = {one.label: (one.period, one.before.text, one.after.text) for one in annual.figures}
    assert found["Cost of sales"] == ("FY2022", "$600 million", "$610 million")
    assert "Net sales" not in found


def test_changed_guidance_is_called_out_and_a_quarter_removes_nothing(outlooks):
    diff = outlooks.diff("acme-2023.pdf", "acme-2024-q1")
    (figure,) = diff.figures
    assert (figure.kind, figure.after.text) == ("guidance", "more than $45 million")
    assert all(change.kind != "removed" for change in diff.changes)
    assert "removals are not listed" in diff.notes[0]


@pytest.mark.parametrize("section", ["1A", "item 1a", "Risk Factors"])
def test_a_section_is_named_by_number_or_title(outlooks, section):
    diff = outlooks.diff("acme-2022", "acme-2023", section, 2)
    assert {change.section for change in diff.changes} == {"Item 1A. Risk Factors"}
    assert (diff.omitted, diff.figures) == (1, ())


def test_a_filing_is_named_by_the_start_of_its_hash(outlooks, annual):
    diff = outlooks.diff(annual.after.sha256[:8], annual.before.sha256)
    assert diff.before == annual.after
    assert "earlier one" in diff.notes[0]


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        (("Acme 2019 10-K", "acme-2023"), NotFoundError, "No stored filing"),
        (("Acme 10-K", "acme-2023"), InputError, "more than one"),
        (("acme-2023", "Acme 2023 10-K"), InputError, "two different"),
        (("acme-2022", "acme-2023", "zebras"), InputError, "Item 1A. Risk Factors"),
        (("acme-2022", "acme-2023", None, 0), InputError, "limit"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(outlooks, arguments, error, words):
    with pytest.raises(error, match=words):
        outlooks.diff(*arguments)
