"""Whether a company changed its guidance for a line, and from what to what."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from lazarus.analyst.changes.asking import ChangeAsk, filings_to_compare
from lazarus.analyst.guidance import GuidanceAnswers
from lazarus.analyst.guidance.answering import filings_with_guidance
from lazarus.analyst.guidance.asking import GuidanceAsk
from lazarus.analyst.guidance.matching import Guided
from lazarus.analyst.guidance.wording import (
    amount_in_words,
    guidance_table,
    midpoint,
    quotation_of,
    range_in_words,
    subject_of,
)
from lazarus.analyst.quotations import set_out
from lazarus.analyst.writing.working import calculation_of
from lazarus.finance.dates import MONTH
from lazarus.question.request import Request
from lazarus.store.view import CorpusView
from lazarus.values.answer import Proposal


def find_revision(
    change: ChangeAsk, ask: GuidanceAsk, guidance: GuidanceAnswers, corpus: CorpusView
) -> Sequence[Guided]:
    """The earlier and the later guidance; empty unless there are both."""
    ask = replace(ask, version="latest", outcome=False)
    if len(change.sources) > 1:
        found = [guidance.in_filing(ask, f, corpus) for f in filings_to_compare(change) or ()]
        both = [some[0] for some in found] if all(found) else []
        # A figure that is only near the question, and has not moved, is not the one that is meant.
        is_idle = both and both[1].doubts and len({one.expectation.amounts for one in both}) == 1
        return () if is_idle else both
    filings = filings_with_guidance(replace(ask, sources=()))
    if named := [filing for source in change.sources for filing in source.filings[:1]]:
        filings = filings[filings.index(named[0]) :] if named[0] in filings[:-1] else filings
    for at, filing in enumerate(filings):
        if now := guidance.in_filing(ask, filing, corpus):
            ask = replace(ask, period=now[0].expectation.period)
            cited = guidance.in_filing(replace(ask, version="former"), filing, corpus)
            earlier = (guidance.in_filing(ask, other, corpus) for other in filings[at + 1 :])
            is_cited = cited and cited[0].expectation.is_former
            was = [cited] if is_cited else list(islice(filter(None, earlier), 1))
            return (was[0][0], now[0]) if was else ()
    return ()


def tell_revision(
    request: Request, ask: GuidanceAsk, found: Sequence[Guided], corpus: CorpusView
) -> Proposal:
    was, now = (guided.expectation for guided in found)
    company = corpus.filing(now.facts[0].sha256).company or "The company"
    old, new = midpoint(was).amount, midpoint(now).amount
    if str(was.period) != str(now.period):
        lead = "The two are for different periods. "
        told = (
            f"guided to {subject_of(was)} of {range_in_words(was)}, "
            f"and later to {subject_of(now)} of {range_in_words(now)}"
        )
    elif was.amounts == now.amounts:
        lead = _yes_or_no(request, "kept")
        told = f"kept its guidance for {subject_of(now)} at {range_in_words(now)}"
    else:
        verb = "raised" if new > old else "lowered" if new < old else "changed"
        lead = _yes_or_no(request, verb)
        told = (
            f"{verb} its guidance for {subject_of(now)}. "
            f"It was {range_in_words(was)}, and is now {range_in_words(now)}"
        )
    middles = [midpoint(one) for one in (was, now)] if ask.point == "mid" else []
    if middles:
        before, after = (amount_in_words(middle, now) for middle in middles)
        told += f". The midpoint was {before}, and is now {after}"
    months = (word for word in ask.unread if re.fullmatch(MONTH, word, re.IGNORECASE))
    unplaced = [f"the announcement of {month} may be another" for month in months]
    quotes, citations = set_out(map(quotation_of, (was, now)), corpus)
    rows = [(f"Earlier: {subject_of(was)}", was), (f"Later: {subject_of(now)}", now)]
    return Proposal(
        text=f"{lead}{company} {told}. {quotes}",
        reasoner="builtin",
        citations=citations,
        asides=tuple(map(calculation_of, middles)),
        table=guidance_table(rows, "Guidance", corpus),
        doubts=tuple(dict.fromkeys((*unplaced, *(d for guided in found for d in guided.doubts)))),
    )


_SUPPOSED = {
    "raised": ("rais", "boost", "increas", "upp", "higher"),
    "lowered": ("lower", "cut", "trim", "reduc", "decreas"),
    "kept": ("keep", "kept", "maintain", "reiterat", "reaffirm", "same", "still"),
}


def _yes_or_no(request: Request, verb: str) -> str:
    """Nothing where the question offers a choice: "raise or cut?"."""
    words = request.focus.lower().split()
    supposed = {way for way, said in _SUPPOSED.items() if any(w.startswith(said) for w in words)}
    if request.shape != "yes_no" or len(supposed) > 1:
        return ""
    return "Yes. " if (verb in supposed if supposed else verb != "kept") else "No. "
