import pytest

from lazarus.corpus.identity.amendments import amendments_of
from lazarus.values.filing import Filing
from tests.support.covers import annual, of


def filing(name, **fields):
    usual = {"company": "Acme Inc.", "form": "10-K", "fiscal_year": 2023}
    return Filing(sha256=name, name=name, media_type="pdf", pages=1, **usual | fields)


@pytest.mark.parametrize(
    ("note", "restates"),
    [
        ("This amendment restates our financial statements for 2023.", True),
        ("This amendment amends and restates Part III, and has no financial statements.", False),
    ],
)
def test_an_amendment_says_which_it_is_and_whether_it_restates(note, restates):
    found = of(annual().replace("10-K", "10-K/A\n(Amendment No. 2)"), f"EXPLANATORY NOTE\n{note}")

    assert (found.base_form, found.amendment, found.restates) == ("10-K", 2, restates)


def test_amendments_are_matched_with_their_original():
    original, first = filing("a"), filing("b", form="10-K/A")
    second = filing("c", form="10-K/A", amendment=2, company="ACME INC")
    others = [filing("d", form="10-K/A", fiscal_year=2022), filing("e", form="10-K/A", company="B")]
    filings = [first, second, original, *others]

    assert amendments_of(original, filings) == [second, first]
