"""Changes to a question's text, by the places of its tokens."""

import re
from collections.abc import Sequence

from lazarus.question.follow_up.turns import Run, Turn
from lazarus.question.tokens import Span, Token
from lazarus.text.function_words import PREPOSITIONS

Edit = tuple[Span, str]


def with_preposition(when: str) -> str:
    """With the preposition that the period takes, and a space before it."""
    is_instant = re.search(r"(?i)\bend\b|\d, \d", when) and "ended" not in when
    return f" {'at' if is_instant else 'in'} {when}" if when else ""


def is_between(token: Token, others: Run) -> bool:
    return bool(others) and others[0].start < token.start < others[-1].start


def bare(token: Token) -> str:
    return re.sub(r"['’]s?$", "", token.text)


def with_article(turn: Turn, period: Token) -> str:
    """With its article, if it has one."""
    return "the " * turn.request.text[: period.start].lower().endswith("the ") + bare(period)


def listed(companies: Run) -> str:
    return " and ".join(dict.fromkeys(map(bare, companies)))


def span_of(run: Run) -> Span:
    """Without the possessive ending of a company's name."""
    last = run[-1]
    return run[0].start, last.start + len(bare(last)) if last.role == "company" else last.end


def with_link(turn: Turn, run: Run) -> Span:
    """With the "in" of "revenue in China"."""
    lead = [token for token in turn.tokens if token.end <= run[0].start][-2:]
    links = [token for token in lead if token.key in PREPOSITIONS and lead[-1].role == "function"]
    return span_of([*links, *run])


def swap(turn: Turn, old: Run, wording: str, otherwise: Span | None = None) -> list[Edit]:
    """The wording in place of the first run of the old tokens, and nothing in place of the rest."""
    if not (wording and old):
        return [(otherwise, f"{wording} ")] if wording and otherwise else []
    return [(span_of(run), wording * (not at)) for at, run in enumerate(turn.runs(old))]


def edited(text: str, edits: Sequence[Edit], within: Span | None = None) -> str:
    at, stop = within or (0, len(text))
    pieces = []
    for (start, end), wording in sorted(edits, key=lambda edit: edit[0]):
        if end >= at and start <= stop:
            pieces += [text[at:start], wording]
            at = max(at, end)
    return "".join((*pieces, text[at:stop]))
