"""Two filings compared, paragraph by paragraph and figure by figure."""

from collections.abc import Iterator

from lazarus.analyst.changes.aligning import Pair, align, changed_words
from lazarus.analyst.changes.paragraphs import Paragraph, text_of
from lazarus.analyst.changes.revisions import restated_figures, revised_guidance
from lazarus.analyst.changes.sections import Within, section_named
from lazarus.analyst.named_filings import filings_at, find_named_filings, newest_first
from lazarus.errors import InputError, NotFoundError
from lazarus.question.scope import resolve_scope
from lazarus.store.view import CorpusView
from lazarus.values.changes import ComparedFiling, FilingDiff, ParagraphChange, ParagraphVersion
from lazarus.values.filing import Filing

_SHORTEST_HASH = 6


def diff_filings(
    before: str, after: str, section: str | None, limit: int | None, corpus: CorpusView
) -> FilingDiff:
    """Each filing is named by its hash, its file's name, or in words: "Acme 2023 10-K"."""
    if limit is not None and limit < 1:
        raise InputError("The limit must be 1 or more.")
    old, new = find_filing(before, corpus), find_filing(after, corpus)
    if old.sha256 == new.sha256:
        raise InputError(f"Both name {old.title}. Name two different filings.")
    pairs, same = changes_between(old, new, corpus)
    figures = [
        *revised_guidance(old.sha256, new.sha256, corpus),
        *restated_figures(old.sha256, new.sha256, corpus),
    ]
    if section:
        within = section_named(section)
        pairs, same = pairs_within(pairs, within), list(filter(within, same))
        if not (pairs or same):
            raise InputError(_no_such_section(section, new, corpus))
        pages = {s.page for p in (*same, *(p.after for p in pairs)) if p for s in p.sentences}
        figures = [figure for figure in figures if figure.after.citation.page in pages]
    return FilingDiff(
        before=ComparedFiling(sha256=old.sha256, title=old.title),
        after=ComparedFiling(sha256=new.sha256, title=new.title),
        figures=tuple(figures),
        changes=tuple(map(_shown, pairs[:limit])),
        omitted=len(pairs) - len(pairs[:limit]),
        unchanged=len(same),
        notes=tuple(_notes(old, new)),
    )


def changes_between(
    old: Filing, new: Filing, corpus: CorpusView
) -> tuple[list[Pair], list[Paragraph]]:
    """The changes, weightiest first, and the paragraphs that stayed."""
    pairs, same = align(text_of(corpus, old.sha256), text_of(corpus, new.sha256))
    return [p for p in pairs if not (p.kind == "removed" and is_abridged(old, new))], same


def pairs_within(pairs: list[Pair], within: Within) -> list[Pair]:
    return [pair for pair in pairs if any(p and within(p) for p in (pair.before, pair.after))]


def is_abridged(old: Filing, new: Filing) -> bool:
    """A quarterly report leaves out most of an annual one, and withdraws nothing by that."""
    return old.is_periodic and not old.fiscal_quarter and bool(new.fiscal_quarter)


def find_filing(name: str, corpus: CorpusView) -> Filing:
    wanted = name.strip().lower()
    found = [
        filing
        for filing in corpus.filings
        if wanted in (filing.name.lower(), filing.name.lower().rpartition(".")[0])
        or wanted.replace("\\", "/").endswith(f"/{filing.name.lower()}")
        or (len(wanted) >= _SHORTEST_HASH and filing.sha256.startswith(wanted))
    ] or _described(name, corpus)
    if not found:
        raise NotFoundError(
            f"No stored filing is named by {name!r}. Give its hash, its file's name, "
            "or its company, period and form."
        )
    if len(found) > 1:
        titles = "; ".join(f"{filing.title} ({filing.sha256[:12]})" for filing in found[:8])
        raise InputError(f"{name!r} names more than one filing: {titles}.")
    return found[0]


def _described(name: str, corpus: CorpusView) -> list[Filing]:
    scope = resolve_scope(name, corpus)
    companies = [company for company in scope.companies if company.spans or scope.periods]
    filings = newest_first(filing for company in companies for filing in company.filings)
    if named := find_named_filings(name, filings):
        filings = list(named[0].filings)
    return filings_at(scope.periods[0], filings) if scope.periods else filings


def _shown(pair: Pair) -> ParagraphChange:
    before, after = pair.before, pair.after
    cut, put = changed_words(before.text, after.text) if before and after else ([], [])
    return ParagraphChange(
        kind=pair.kind,
        section=pair.shown.section,
        heading=pair.shown.heading,
        before=before and _version(before, cut),
        after=after and _version(after, put),
    )


def _version(paragraph: Paragraph, marks: list[tuple[int, int]]) -> ParagraphVersion:
    page = paragraph.sentences[0].page
    return ParagraphVersion(page=page, text=paragraph.text, marks=tuple(marks))


def _notes(old: Filing, new: Filing) -> Iterator[str]:
    if old.company != new.company:
        yield "The filings are of different companies."
    elif newest_first([new, old])[0] is old:
        yield "The second filing is the earlier one, so what it adds was later removed."
    if is_abridged(old, new):
        yield "A quarterly report leaves out most of an annual one, so removals are not listed."


def _no_such_section(section: str, filing: Filing, corpus: CorpusView) -> str:
    items = (p.section.partition(" > ")[0] for p in text_of(corpus, filing.sha256).paragraphs)
    known = "; ".join(filter(None, dict.fromkeys(items))) or "none"
    return f"Neither filing has text under {section!r}. The sections of {filing.title}: {known}."
