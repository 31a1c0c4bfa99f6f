import pytest

from lazarus.analyst.named_filings import find_named_filings


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("in the 2022 10-K", ["acme-2022"]),
        ("in the 10-K for fiscal 2022", ["acme-2022"]),
        ("between the 2022 and 2023 annual reports", ["acme-2022", "acme-2023"]),
        ("from the 10-K to the Q1 10-Q", ["acme-2023", "acme-2024-q1"]),
        ("the March 2024 10-Q versus the December 2022 one", ["acme-2024-q1", "acme-2022"]),
        ("the latest 10-K and last year's 10-K", ["acme-2023", "acme-2022"]),
        ("from the 2022 to the 2023 10-K", ["acme-2022", "acme-2023"]),
        ("the 2023 10-K compared with a year earlier", ["acme-2023", "acme-2022"]),
        ("the March and December 2023 reports", ["acme-2022", "acme-2023"]),
        ("the 2019 10-K", [None]),
        ("net sales in 2023", []),
    ],
)
def test_filings_are_named_by_period_and_form(outlooks, text, names):
    found = find_named_filings(text, outlooks.corpus().filings)
    assert [one.filings[0].name[:-4] if one.filings else None for one in found] == names
