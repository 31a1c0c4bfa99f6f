import pytest

from lazarus.judge.claims.idioms import with_plain_changes
from lazarus.judge.claims.markup import to_plain


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Sales doubled.", "Sales rose 100%."),
        ("Sales were up by a third.", "Sales were up by 33%."),
        ("It was $9, about 4% below last year.", "It was $9, down about 4% from last year."),
        ("It was $9, $2 more than in 2023.", "It was $9, up $2 from in 2023."),
        ("It was $9, up 7% on 2023.", "It was $9, up 7% from 2023."),
        ("It was up 7% on higher prices.", "It was up 7% on higher prices."),
        ("It was $9 less $2 of rent.", "It was $9 less $2 of rent."),
    ],
)  # fmt: skip
def test_a_change_is_put_as_a_filing_would_put_it(written, read):
    assert with_plain_changes(to_plain(written)).text == read
