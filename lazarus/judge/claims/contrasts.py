"""Whether a figure that follows another is the same line at an earlier time, or another line."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lazarus.corpus.sentences import StatedFigure
from lazarus.corpus.sentences.stated import Undated
from lazarus.finance.catalogue import Catalogue
from lazarus.judge.claims.grammar import subject_of, without_figures
from lazarus.judge.claims.vocabulary import unexplained, without_periods

_BELOW_ZERO = re.compile(r"\b(?:loss|deficit|outflow)\b")
_SIGN = re.compile(rf"{_BELOW_ZERO.pattern}|\b(?:profit|gain|surplus|inflow)\b")
_AGAINST = r"(?:against|versus|vs\.?|compared (?:to|with))"
_LEADS_TO_BASE = re.compile(
    rf"(?P<rest>[^,;]*?),? (?:from|{_AGAINST}) (?:an?|the)(?P<noun> \w+ of)? "
)
_SETS_AGAINST = re.compile(rf"[^;]*?\b{_AGAINST}")


def with_signed_bases(figures: Sequence[StatedFigure], sentence: str) -> list[StatedFigure]:
    """In "from a loss of $3 million", the noun gives the last figure's line a sign, and no name."""
    done = list(figures[:1])
    for figure in figures[1:]:
        lead = _LEADS_TO_BASE.fullmatch(sentence, done[-1].span[1], figure.span[0])
        after = sentence[figure.span[1] : figure.clause[1]]
        words = f"{lead['rest']} {lead['noun'] or ''} {after}" if lead else ""
        if _SIGN.search(words) and not unexplained(_SIGN.sub(" ", words)):
            amount = -abs(figure.amount) if _BELOW_ZERO.search(words) else figure.amount
            figure = replace(figure, amount=amount, measure="level", comparative=True)
        done.append(figure)
    return done


def as_of_last(
    figure: StatedFigure, last: StatedFigure, sentence: str, catalogue: Catalogue
) -> StatedFigure:
    """In "cash of $5 million, against debt of $9 million", both are for the same time."""
    is_signed = _SIGN.search(figure.line) and not unexplained(_SIGN.sub(" ", figure.line))
    if figure.comparative and is_signed:
        return replace(figure, line=last.line)
    against = _SETS_AGAINST.match(sentence, last.span[1], figure.span[0])
    words = sentence[against.end() : figure.clause[1]] if against else ""
    is_other = _measures(words, catalogue) - _measures(sentence[: last.span[1]], catalogue)
    is_timeless = figure.period is None and figure.undated in (Undated(), Undated(unclear=True))
    if not (figure.comparative and is_timeless and is_other):
        return figure
    line = without_figures(without_periods(words)).strip(" ,.")
    return replace(figure, line=line, comparative=False, period=last.period, undated=last.undated)


def has_own_subject(clause: str, before: str, catalogue: Catalogue) -> bool:
    """Whether it opens with a line of the catalogue that the clause before it does not name."""
    return bool(_measures(subject_of(clause), catalogue) - _measures(before, catalogue))


def _measures(words: str, catalogue: Catalogue) -> set[str]:
    return {mention.measure.key for mention in catalogue.mentioned(words)}
