"""A screen by what filings say, with the sentence that says it for each match."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from lazarus import deadline
from lazarus.analyst.screens.phrases import Span
from lazarus.analyst.screens.results import Results, ScreenMatch
from lazarus.analyst.screens.topics import ScreenTopic
from lazarus.finance.periods import find_periods
from lazarus.question.companies.directory import Company
from lazarus.question.request import Request
from lazarus.store.view import CorpusView
from lazarus.text.sentences import split_sentences
from lazarus.text.stems import stems
from lazarus.values.answer import Citation
from lazarus.values.filing import Filing
from lazarus.values.search import Scope

_ANNUAL = re.compile(r"10-K|[24]0-F|annual report|DEF 14A")
_LONGEST_QUOTE = 400
_SILENT = "the part of the filing that would say was not found"
#: In effect no limit: a company must not be missed because others say the words more often.
_MOST_PAGES = 10**7


def screen_disclosures(
    topic: ScreenTopic, companies: Sequence[Company], request: Request, corpus: CorpusView
) -> Results:
    """A phrase that some filings have only with its words apart leaves a doubt."""
    found = _screen(topic, companies, request, corpus)
    if topic.looser is None:
        return found
    looser = _screen(topic.looser, companies, request, corpus)
    if len(looser.matches) == len(found.matches):
        return found
    if not found.matches:
        return looser
    return replace(found, doubts=(*found.doubts, "other companies have these words apart"))


def _screen(
    topic: ScreenTopic, companies: Sequence[Company], request: Request, corpus: CorpusView
) -> Results:
    pages = defaultdict(list)
    for sha256, page in corpus.full_text(topic.search, _MOST_PAGES):
        pages[sha256].append(page)
    telling = {sha256 for sha256, _ in corpus.full_text(topic.shown_by, _MOST_PAGES)}
    matches, skipped = [], {}
    for company in companies:
        filings = _filings_asked(company, request)
        found = (q for f in filings for q in _quotes(topic, f, pages[f.sha256], corpus))
        quote = next((q for q in found if not _is_past(q, request, corpus)), None)
        is_silent = bool(topic.shown_by) and telling.isdisjoint(f.sha256 for f in filings)
        if reason := "" if quote else _why_unknown(topic, filings, is_silent=is_silent):
            skipped[company] = reason
        elif (quote is None) == topic.negated:
            matches.append(ScreenMatch(company, quote=quote))
    matches.sort(key=lambda match: match.label)
    assessed = len(companies) - len(skipped)
    name = f"no {topic.name.removeprefix('a ')}" if topic.negated else topic.name
    is_thin = sum(reason == _SILENT for reason in skipped.values()) > assessed
    doubts = ("most companies could not be assessed",) * is_thin
    return Results(name, tuple(matches), assessed, skipped, doubts=(*topic.doubts, *doubts))


def _filings_asked(company: Company, request: Request) -> list[Filing]:
    """With "latest", its last annual report and all that has come since."""
    filings = [filing for filing in company.filings if _is_asked(filing, request.scope)]
    annual = next((at for at, f in enumerate(filings) if _ANNUAL.match(f.form or "")), len(filings))
    return filings[: annual + 1] if request.timing.latest else filings


def _is_past(quote: Citation, request: Request, corpus: CorpusView) -> bool:
    """Whether a period is asked for, and the sentence tells only of years before its filing's."""
    filing = corpus.filing(quote.sha256)
    years = [mention.year for mention in find_periods(quote.quote)]
    is_dated = request.timing.latest or bool(request.scope.periods)
    ended = filing.period_end.year if filing.period_end else 0
    own = min(filing.fiscal_year or ended, ended)
    return is_dated and bool(years) and max(years) < own


def _is_asked(filing: Filing, scope: Scope) -> bool:
    own = (filing.fiscal_year, filing.period_end and filing.period_end.year)
    years = {year for p in scope.periods for year in range(p.year, (p.through or p.year) + 1)}
    is_of_form = not scope.forms or (filing.form or "").startswith(scope.forms)
    return is_of_form and (not years or not years.isdisjoint(own))


def _why_unknown(topic: ScreenTopic, filings: Sequence[Filing], *, is_silent: bool) -> str:
    """Why silence is no answer for this company; "" where it is one."""
    if not filings:
        return "no such filing on file"
    if topic.annual and not any(_ANNUAL.match(filing.form or "") for filing in filings):
        return "no annual report on file"
    is_unread = all(2 * len(filing.unreadable_pages) > filing.pages for filing in filings)
    return "most pages could not be read" if is_unread else _SILENT * is_silent


def _quotes(
    topic: ScreenTopic, filing: Filing, pages: Sequence[int], corpus: CorpusView
) -> Iterator[Citation]:
    """From the pages that say most about it, and of each page the running text first."""
    for number in pages:
        deadline.check()
        page = corpus.page(filing.sha256, number)
        sentences = (s for line in _lines(page.text, topic.search) for s in split_sentences(line))
        found = list(islice(((s, span) for s in sentences if (span := topic.find(s, page))), 3))
        for sentence, span in sorted(found, key=lambda pair: not pair[0].endswith(".")):
            quote = _around(sentence, span)
            yield Citation(sha256=filing.sha256, document=filing.title, page=number, quote=quote)


def _lines(text: str, phrases: Sequence[str]) -> Iterator[str]:
    """The paragraphs that may have one of the phrases. A page can be a whole filing long."""
    roots = [[root[: max(len(root) - 1, 3)] for root in stems(phrase)] for phrase in phrases]
    for line in text.splitlines():
        lowered = line.lower()
        if any(all(root in lowered for root in phrase) for phrase in roots):
            yield line


def _around(sentence: str, span: Span) -> str:
    """The whole sentence, or as many whole words around the span as fit."""
    if len(sentence) <= _LONGEST_QUOTE:
        return sentence
    end = min(len(sentence), max(span[1] + 60, _LONGEST_QUOTE))
    start = min(span[0], max(0, end - _LONGEST_QUOTE))
    words = sentence[start:end].split(" ")
    inner = " ".join(words[0 < start < span[0] : len(words) - (end < len(sentence))])
    return f"{'… ' * (start > 0)}{inner}{' …' * (end < len(sentence))}"
