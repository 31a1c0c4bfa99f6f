"""What a follow-up leaves out is taken from the question before it."""

import re
from collections.abc import Callable

from lazarus.question.follow_up.edits import (
    bare,
)
from lazarus.question.follow_up.fragments import substituted
from lazarus.question.follow_up.pairs import Pair
from lazarus.question.follow_up.periods import with_dates
from lazarus.question.follow_up.sentences import completed
from lazarus.question.follow_up.turns import Turn, members_of
from lazarus.question.request import Request
from lazarus.store.view import CorpusView

Read = Callable[[str, CorpusView], Request]

#: What joining two wordings leaves over.
_STUTTER = re.compile(
    r"\b(the|on|in) (?=\1\b)|\bthe (?=FY\d|Q\d FY)| (?=[?,])"
    r"|(?<=trailing )the ",
    re.IGNORECASE,
)


def standing_alone(question: str, earlier: str, corpus: CorpusView, read: Read) -> str:
    """`earlier` stands alone already. A question that needs nothing from it comes back as it is."""
    before = read(_without_remarks(read(earlier, corpus)), corpus)
    text = with_dates(question, before)
    members = members_of(before, corpus)
    own = [filing for company in before.scope.companies for filing in company.filings]
    now = read(text, corpus)
    named = Turn(now, members)
    if own and not any(t.value.filings and not named.tables_of([t]) for t in named.of("company")):
        # Among the earlier company's filings alone, a segment's name is not taken for a company's.
        corpus = corpus.only(own)
        now = read(text, corpus)
    if start := Turn(now, members).start:
        now = read(text[start:], corpus)
    pair = Pair(Turn(now, members), Turn(before, members), lambda line: read(line, corpus))
    if not (pair.now.tokens and pair.before.tokens) or pair.stands_alone:
        return question
    text = " ".join((completed(pair) if pair.is_sentence else substituted(pair)).split())
    return _STUTTER.sub("", text)


def _without_remarks(request: Request) -> str:
    """With the company and the period that only a remark names."""
    text = " ".join(request.focus.split())
    for link, role in (("for", "company"), ("in", "period")):
        named = [token for token in request.tokens if token.role == role]
        if named and not any(request.focus[t.start : t.end].strip() for t in named):
            text = f"{text.rstrip(' ?.')} {link} {bare(named[0])}?"
    return text
