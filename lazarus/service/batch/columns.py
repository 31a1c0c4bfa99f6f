"""What each column of a user's sheet is for, from its heading or, with none, from its cells."""

import re
from collections.abc import Sequence
from typing import Literal

from lazarus.corpus.identity.names import squash
from lazarus.errors import InputError
from lazarus.service.batch.periods import is_period
from lazarus.service.batch.questions import is_company
from lazarus.store.view import CorpusView

#: A "part" is a segment, a basis or the like. An "own" column is only carried into the result.
Purpose = Literal["question", "company", "metric", "period", "part", "own"]

#: Where a row fills two columns of one purpose, the earlier heading here is the one used.
_HEADINGS: dict[Purpose, tuple[str, ...]] = {
    "question": ("question", "questions", "query"),
    "company": ("company", "companies", "companyname", "issuer", "registrant", "ticker", "symbol"),
    "metric": ("metric", "metrics", "measure", "lineitem", "kpi"),
    "period": ("date", "asof", "asofdate", "enddate", "balancesheetdate", "q", "fq", "half"),
}
_WORDS: dict[Purpose, set[str]] = {
    "company": {"ticker"},
    "period": {"period", "periods", "year", "years", "yr", "fy", "fye", "quarter", "qtr"},
    "part": {"segment", "division", "region", "geography", "product", "class", "basis"},
}
#: These may narrow a question too, in ways that cannot be put into its words safely.
_UNUSABLE = {
    "month", "months", "duration", "frequency", "form", "filing", "country", "market", "subsidiary",
    "entity", "brand", "category", "business", "member", "gaap", "adjusted", "scenario",
}  # fmt: skip
_SAMPLED = 20


def purpose_of(heading: str) -> Purpose:
    words = _words(heading)
    if _is_note(heading):
        return "own"
    named = (purpose for purpose, names in _HEADINGS.items() if squash(heading) in names)
    hinted = (purpose for purpose, hints in _WORDS.items() if hints.intersection(words))
    return next(named, None) or next(hinted, "own")


def precedence(heading: str) -> int:
    names = _HEADINGS.get(purpose_of(heading), ())
    return names.index(squash(heading)) if squash(heading) in names else len(names)


def header_score(cells: Sequence[str]) -> int:
    """How many of a row's cells are known headings; 0 if none names what is asked, or of whom."""
    purposes = [purpose for purpose in map(purpose_of, cells) if purpose != "own"]
    return len(purposes) if {"question", "company", "metric"}.intersection(purposes) else 0


def refuse_if_narrowing(heading: str, cells: Sequence[str], name: str) -> None:
    """Left out in silence, such a column would put another figure on its row."""
    filled = [cell for cell in cells if cell][:_SAMPLED]
    dated = all(is_period(cell) for cell in filled)
    if filled and not _is_note(heading) and (dated or _UNUSABLE.intersection(_words(heading))):
        raise InputError(
            f"The column {heading[:50]!r} of {name} may narrow its questions. To use it, head it "
            f"`period` or `segment`. To keep it as it is, head it `Note: {heading[:50]}`."
        )


def guess_headings(
    rows: Sequence[Sequence[str]], corpus: CorpusView, *, has_metrics: bool
) -> list[str] | None:
    """Headings for rows that have none, or None unless each column can be only one thing."""
    width = max(map(len, rows))
    columns = [[row[at] for row in rows[:_SAMPLED] if row[at:] and row[at]] for at in range(width)]
    headings = [_recognised(column, corpus) if column else "" for column in columns]
    others = [at for at, heading in enumerate(headings) if heading is None]
    asking = [at for at in others if any(cell.endswith("?") for cell in columns[at])]
    if len(asking or others) > 1 or headings.count("company") > 1:
        return None
    if asking:
        guess = "question"
    elif "company" in headings:
        guess = "metric"
    else:
        guess = "company" if has_metrics else "question"
    return [guess if at in (asking or others) else text or "" for at, text in enumerate(headings)]


def _recognised(cells: Sequence[str], corpus: CorpusView) -> str | None:
    if all(map(is_period, cells)):
        return "period"
    return "company" if any(is_company(cell[:200], corpus) for cell in cells) else None


def _words(heading: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower())


def _is_note(heading: str) -> bool:
    return _words(heading)[:1] in (["note"], ["notes"])
