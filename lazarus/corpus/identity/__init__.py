"""What a filing says that it is: whose, which form, and for which period."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lazarus.corpus.identity.aliases import find_aliases
from lazarus.corpus.identity.amendments import says_it_restates
from lazarus.corpus.identity.company import find_co_registrants, find_company
from lazarus.corpus.identity.cover import Cover, find_cover
from lazarus.corpus.identity.fiscal import may_be_named, year_end_after, year_of
from lazarus.corpus.identity.names import are_alike, entity_key, rejoined, without_state
from lazarus.corpus.identity.period import find_period_end, find_quarter, proxy_year_end
from lazarus.corpus.identity.spelling import spelt_as_in
from lazarus.corpus.identity.ticker import find_ticker
from lazarus.corpus.identity.uncovered import identify_uncovered
from lazarus.corpus.identity.witnesses import Consensus, Witness, said, weigh
from lazarus.values.filing import Identity, Page

Findings = dict[str, Consensus[Any]]


class Identified(NamedTuple):
    identity: Identity
    #: For each field on which the filing disagrees with itself, a warning that says how.
    disputes: dict[str, str]


def identify(pages: Sequence[Page], declared: Identity | None = None) -> Identified:
    """Read from the content alone. What the filing does not say, or does not settle, is None.

    `declared` is what the file's own fields, such as its XBRL tags, say.
    """
    declared = declared or Identity()
    cover = find_cover(pages)
    body = rejoined("\n".join(page.text for page in pages[cover.index if cover else 0 :]))
    if cover is None and declared.is_periodic:
        cover = Cover(0, "", declared.form or "", None)
    if cover is None:
        return Identified(_with_names(_uncovered(pages, body, declared), "", body), {})
    front = rejoined(cover.text)
    findings: Findings = {"form": _form(cover.form, declared.form)}
    form = Identity(form=findings["form"].value)
    findings["company"] = find_company(
        front, pages, body, declared.company, periodic=form.is_periodic
    )
    text = body.lower()
    findings |= _period(form, cover, declared, text)
    read = {name: finding.value for name, finding in findings.items()}
    if form.form != form.base_form:
        read |= {"amendment": cover.amendment, "restates": says_it_restates(text)}
    if company := read["company"]:
        read["co_registrants"] = find_co_registrants(company, front, body)
    disputes = {name: finding.dispute for name, finding in findings.items() if finding.dispute}
    return Identified(_with_names(declared.model_copy(update=read), front, body), disputes)


def _form(printed: str, declared: str | None) -> Consensus[str]:
    """Either may add what the other leaves out: that it is an amendment, or a transition report."""
    if declared is None or printed.startswith(declared):
        return Consensus(printed)
    if declared.startswith(printed) or (declared.endswith("14A") and printed.endswith("14A")):
        return Consensus(declared)
    return weigh("form", [Witness("the cover", (printed,)), Witness("the tags", (declared,), 2)])


def _period(form: Identity, cover: Cover, declared: Identity, text: str) -> Findings:
    if form.base_form.endswith("14A"):
        end = Consensus(proxy_year_end(text))
    elif form.is_periodic:
        end = find_period_end(cover.period_end, declared.period_end, text)
    else:
        return {"period_end": Consensus(cover.period_end or declared.period_end)}
    quarter: Consensus[int] = Consensus()
    year: Consensus[int] = Consensus()
    if end.value and form.base_form == "10-Q":
        quarter = find_quarter(end.value, declared.fiscal_quarter, text)
    # With no quarter, a year would stand for the whole of it.
    if end.value and (quarter.value or not form.base_form.startswith("10-Q")):
        year_end = year_end_after(end.value, quarter.value or 4)
        tagged = declared.fiscal_year
        year = Consensus(tagged)
        # Filers leave the tag as it was last year, so it must be a name that this year can have.
        if not tagged or not may_be_named(year_end, tagged):
            named = Witness("the period end", (year_of(year_end, text),), 2)
            year = weigh("fiscal year", [named, Witness("the tags", said(tagged))])
    start = Consensus(cover.period_start if end.value else None)
    return {
        "period_start": start,
        "period_end": end,
        "fiscal_quarter": quarter,
        "fiscal_year": year,
    }


def _uncovered(pages: Sequence[Page], body: str, declared: Identity) -> Identity:
    found = identify_uncovered(pages, body)
    stated = declared.model_dump(exclude_defaults=True)
    if declared.company:
        same = found.company and are_alike(declared.company, found.company)
        stated["company"] = (
            found.company if same else spelt_as_in(without_state(declared.company), body)
        )
    return found.model_copy(update=stated | {"period_end": found.period_end or declared.period_end})


def _with_names(found: Identity, cover: str, body: str) -> Identity:
    if found.company is None:
        return found
    others = {entity_key(name) for name in found.co_registrants}
    aliases = find_aliases(found.company, cover, body, found.aliases)
    aliases = tuple(alias for alias in aliases if entity_key(alias) not in others)
    ticker = found.ticker or find_ticker((found.company, *aliases), cover, body)
    return found.model_copy(update={"aliases": aliases, "ticker": ticker})
