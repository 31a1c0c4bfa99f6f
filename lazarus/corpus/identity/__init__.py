"""What a filing says that it is: whose, which form, and for which period."""

from collections.abc import Sequence

from lazarus.corpus.identity.company import find_aliases, find_company
from lazarus.corpus.identity.cover import find_cover
from lazarus.corpus.identity.fiscal import quarter_of, year_of
from lazarus.corpus.identity.ticker import find_ticker
from lazarus.corpus.identity.uncovered import identify_uncovered
from lazarus.values.filing import Identity, Page

_ANNUAL_FORMS = ("10-K", "20-F", "40-F", "11-K")


def identify(pages: Sequence[Page]) -> Identity:
    """Read from the content alone. What the filing does not say is left as None."""
    cover = find_cover(pages)
    body = "\n".join(page.text for page in pages[cover.index if cover else 0 :])
    if cover is None:
        found = identify_uncovered(pages, body)
    else:
        end, year, quarter = cover.period_end, None, None
        if end and cover.form.startswith(_ANNUAL_FORMS):
            year = year_of(end, body)
        elif end and cover.form.startswith("10-Q"):
            year, quarter = quarter_of(end, body)
        found = Identity(
            company=find_company(cover.text, body),
            form=cover.form,
            period_end=end,
            fiscal_year=year,
            fiscal_quarter=quarter,
        )
    if found.company is None:
        return found
    front = cover.text if cover else ""
    aliases = find_aliases(found.company, front, body)
    ticker = find_ticker((found.company, *aliases), front, body)
    return found.model_copy(update={"aliases": aliases, "ticker": ticker})
