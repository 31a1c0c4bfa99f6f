"""Finding the filings that questions rest on, under whatever names they were stored."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from lazarus.eval.items import GoldPage, Item
from lazarus.question.scope import resolve_scope
from lazarus.store.view import CorpusView

#: The share of a page's words and figures that two extractions of it have in common. The same
#: page of the next year's report has other figures, and falls short of this.
_SAME_PAGE = 0.8


def locate(items: Sequence[Item], corpus: CorpusView) -> list[Item]:
    """The items, with their evidence tied to stored filings, and the filings they lack named."""
    evidence = [page for item in items for page in item.evidence]
    by_name = {document_key(filing.name): filing.sha256 for filing in corpus.filings}
    unnamed = [page for page in evidence if document_key(page.document) not in by_name]
    found = by_name | _by_content(unnamed, corpus)
    return [_located(item, found, corpus) for item in items]


def document_key(name: str) -> str:
    """A document's name without its folder, case or file type."""
    return re.sub(r"\.(pdf|html?|txt)$", "", PurePath(name).name.lower())


def _located(item: Item, found: dict[str, str], corpus: CorpusView) -> Item:
    evidence = tuple(
        page.model_copy(update={"sha256": found.get(document_key(page.document))})
        for page in item.evidence
    )
    lost = [page for page in evidence if page.sha256 is None]
    # Without its text, a filing under another name cannot be told from a missing one. The
    # question is then asked if the company is there at all, and so can only lower the figures.
    if lost and not any(page.text for page in lost) and _has_company(item, corpus):
        lost = []
    missing = tuple(dict.fromkeys(page.document for page in lost))
    return item.model_copy(update={"evidence": evidence, "missing": missing})


def _has_company(item: Item, corpus: CorpusView) -> bool:
    companies = resolve_scope(item.company or item.question, corpus).companies
    return bool(companies) and all(company.filings for company in companies)


def _by_content(evidence: Iterable[GoldPage], corpus: CorpusView) -> dict[str, str]:
    """For each document, the filing that has the same text on the same page."""
    wanted = {(page.document, page.page): _squeezed(page.text) for page in evidence if page.text}
    best: dict[str, tuple[float, str]] = {}
    for filing in corpus.filings if wanted else ():
        texts = {page.number: page.text for page in corpus.pages(filing.sha256)}
        for (document, number), given in wanted.items():
            likeness = _likeness(texts.get(number or 0, ""), given)
            if likeness >= _SAME_PAGE:
                key, match = document_key(document), (likeness, filing.sha256)
                best[key] = max(best.get(key, match), match)
    return {key: sha256 for key, (_, sha256) in best.items()}


def _squeezed(text: str) -> str:
    """Extractions differ most in their spaces, and some have none."""
    return "".join(text.lower().split())


def _likeness(stored: str, given: str) -> float:
    """The least of three shares: of its words, of its figures, and of its length."""
    lengths = sorted((len(_squeezed(stored)), len(given)))
    shares = [lengths[0] / lengths[1] if lengths[1] else 0.0]
    for pattern in (r"[a-z]{3,}", r"\d[\d,.]*\d") if shares[0] >= _SAME_PAGE else ():
        if terms := set(re.findall(pattern, stored.lower())):
            shares.append(sum(term in given for term in terms) / len(terms))
    return min(shares)
