"""What a filing says that it is: whose, which form, and for which period."""

from collections.abc import Sequence

from lazarus.corpus.identity.aliases import find_aliases
from lazarus.corpus.identity.company import find_company, spelt_as_in
from lazarus.corpus.identity.cover import Cover, find_cover
from lazarus.corpus.identity.fiscal import may_be_named, quarter_of, year_end_after, year_of
from lazarus.corpus.identity.names import name_key
from lazarus.corpus.identity.ticker import find_ticker
from lazarus.corpus.identity.uncovered import identify_uncovered
from lazarus.values.filing import Identity, Page

_ANNUAL_FORMS = ("10-K", "20-F", "40-F", "11-K")


def identify(pages: Sequence[Page], declared: Identity | None = None) -> Identity:
    """Read from the content alone. What the filing does not say is left as None.

    `declared` is what the file's own fields, such as its XBRL tags, say.
    """
    cover = find_cover(pages)
    body = "\n".join(page.text for page in pages[cover.index if cover else 0 :])
    front = cover.text if cover else ""
    found = _covered(cover, body) if cover else identify_uncovered(pages, body)
    if declared:
        found = _with_declared(found, declared, body)
    if found.company is None:
        return found
    aliases = find_aliases(found.company, front, body, found.aliases)
    ticker = found.ticker or find_ticker((found.company, *aliases), front, body)
    return found.model_copy(update={"aliases": aliases, "ticker": ticker})


def _covered(cover: Cover, body: str) -> Identity:
    end, year, quarter = cover.period_end, None, None
    if end and cover.form.startswith(_ANNUAL_FORMS):
        year = year_of(end, body)
    elif end and cover.form.startswith("10-Q"):
        year, quarter = quarter_of(end, body)
    return Identity(
        company=find_company(cover.text, body),
        form=cover.form,
        period_end=end,
        fiscal_year=year,
        fiscal_quarter=quarter,
    )


def _with_declared(found: Identity, declared: Identity, body: str) -> Identity:
    """Fields are surer than any rule, but for those that filers leave as they were last year."""
    merged = found.model_copy(update=declared.model_dump(exclude_defaults=True))
    company, end, year = merged.company, found.period_end or declared.period_end, merged.fiscal_year
    if declared.company:
        same = name_key(declared.company) == name_key(found.company or "")
        company = found.company if same else spelt_as_in(declared.company, body)
    if end and year and not may_be_named(year_end_after(end, merged.fiscal_quarter or 4), year):
        year = found.fiscal_year or year
    return merged.model_copy(update={"company": company, "period_end": end, "fiscal_year": year})
