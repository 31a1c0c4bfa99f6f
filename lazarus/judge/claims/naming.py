"""A figure as the sentence reader gives it, completed with the other words of its clause.

A filing's sentence need only be found. A claim must be true as a whole, so its subject counts too:
"The Beauty segment had net sales of $15 billion" is not about all net sales.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from lazarus.corpus.sentences import StatedFigure, basis_of, direction_of
from lazarus.corpus.sentences.stated import Undated
from lazarus.finance.periods import find_periods
from lazarus.finance.quantities import find_quantities
from lazarus.judge.claims.grammar import find_verb
from lazarus.judge.claims.vocabulary import unexplained, without_periods
from lazarus.text.stems import stems
from lazarus.values.aspects import Basis

_HEDGES = r"(?:(?:approximately|about|roughly|around|precisely|nearly|exactly|therefore|~)\s*)*"
_COPULA = re.compile(
    rf"(?:\b(?:is|was|were|are|equals|equaled|totaled|amounted to)|[=≈:])\s*{_HEDGES}"
    rf"(?:an? (?P<noun>increase|decrease|decline|rise|drop) of\s*{_HEDGES})?$",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r", (?:as|rounded|based|according|per|calculated|using|defined)\b[^,]*,?"
    r"|\((?:in|from|as|rounded) [^()]*\)|^\W*(?:therefore|thus|so|hence|no|yes)[,.]",
    re.IGNORECASE,
)
_CHANGE_IN = re.compile(
    r"^(?P<owner>.*?)\b(?:(?:percent(?:age)?|net|total|absolute|overall|year.over.year) )*"
    r"(?P<noun>change|increase|decrease|decline|growth(?: rate)?|reduction|rise|drop)"
    r"(?: (?:in|of)\b|\s*$)(?P<line>.*)",
    re.IGNORECASE,
)
_WAY_FROM = re.compile(rf"\b(?P<way>up|down)(?: \w+ly)? from {_HEDGES}$", re.IGNORECASE)
_POINTS = re.compile(r"point|bps?\b|ppt?s?\b", re.IGNORECASE)
_FORECAST = re.compile(r"\b(?:forecast|guid(?:e[ds]?|ance)|outlook)\b", re.IGNORECASE)
_REACH = 400


def completed(
    figure: StatedFigure, sentence: str, clause: str, before: Sequence[StatedFigure]
) -> StatedFigure:
    """`clause` is its clause, standing alone; `before` the figures before it, completed."""
    start, written = figure.span[0], sentence[slice(*figure.span)]
    floor = max(before[-1].span[1] if before else 0, start - _REACH)
    ahead = sentence[floor:start]
    if way := _WAY_FROM.search(ahead):
        figure = replace(figure, direction="up" if way["way"].lower() == "up" else "down")
    if _FORECAST.search(sentence, max(0, start - _REACH), start) and not figure.comparative:
        figure = replace(figure, basis=tuple(dict.fromkeys((*figure.basis, "guidance"))))
    copula = _COPULA.search(ahead)
    if "=" in sentence[:start][-_REACH:]:
        figure = _defined(figure, written, sentence[: sentence.index("=")][-_REACH:], None)
    elif copula and not before:
        figure = _defined(figure, written, ahead[: copula.start()], copula["noun"])
    elif before and (figure.comparative or _shares_line(figure, sentence, before)):
        figure = _like(figure, before[-1])
    elif not figure.component:
        figure = _with_subject(figure, clause)
    return _dated(figure, sentence) if figure.measure in ("change", "growth") else figure


def _defined(figure: StatedFigure, written: str, subject: str, noun: str | None) -> StatedFigure:
    """After "is" or "=", all that stands before names the figure: a level, or a change in one."""
    subject = _words(subject)
    verb = find_verb(subject)
    if verb is not None and figure.line and noun is None:
        return _with_subject(figure, subject)
    after = " ".join(w for w in figure.line.split() if not set(stems(w)) <= set(stems(subject)))
    figure = replace(figure, line=f"{subject} {after}".strip(), basis=_bases(figure, subject))
    change = _CHANGE_IN.match(subject)
    if not (change or noun):
        return replace(figure, measure=figure.measure or "level")
    direction = direction_of(noun or (change["noun"] if change else ""))
    if change and change["noun"].lower().startswith("growth"):
        direction = None
    is_rate = figure.unit == "percent" and not _POINTS.search(written)
    amount = -abs(figure.quantity.amount) if direction == "down" else figure.quantity.amount
    return replace(
        figure,
        line=f"{change['owner']} {change['line']}".strip() if change else subject,
        measure="growth" if is_rate else "change",
        direction=direction,
        amount=amount,
        component=False,
    )


def _shares_line(figure: StatedFigure, sentence: str, before: Sequence[StatedFigure]) -> bool:
    """Whether its line stands before the last figure, which the subject may have added to."""
    own = set(stems(figure.line))
    between = sentence[before[-1].span[1] : figure.span[0]]
    if not own:
        return find_verb(f"It {between.rpartition(' and ')[2]}") is None
    return own <= set(stems(before[-1].line)) and not own & set(stems(between))


def _like(figure: StatedFigure, last: StatedFigure) -> StatedFigure:
    """A comparative may name its own line, as income after a loss, and keeps the other's names."""
    if set(stems(figure.line)) <= set(stems(last.line)):
        kept = tuple(basis for basis in last.basis if basis != "guidance" or not figure.comparative)
        return replace(figure, line=last.line, basis=tuple(dict.fromkeys((*figure.basis, *kept))))
    names = [word for word in last.line.split() if word[0].isupper() and word not in figure.line]
    return replace(figure, line=" ".join((*names[len(names) == 1 :], figure.line)))


def _with_subject(figure: StatedFigure, clause: str) -> StatedFigure:
    verb = find_verb(clause)
    subject = _words(clause[: verb or 0])
    if find_quantities(subject):
        subject = ""
    if not figure.line and verb is not None:  # "Grooming earned", "remained available"
        for quantity in reversed(find_quantities(clause)):
            clause = f"{clause[: quantity.span[0]]} {clause[quantity.span[1] :]}"
        words = [word for word in _words(clause).split() if not direction_of(word)]
        return replace(figure, line=" ".join(words))
    said = set(stems(figure.line))
    added = [w for w in subject.split() if not (stems(w) and set(stems(w)) <= said)]
    line = " ".join((*added, figure.line)) if unexplained(" ".join(added)) else figure.line
    return replace(figure, line=line, basis=_bases(figure, subject))


def _dated(figure: StatedFigure, sentence: str) -> StatedFigure:
    """A change "from 2022 to 2023" is of the later year, measured from the earlier."""
    if figure.period or figure.undated != Undated() or len(sentence) > _REACH:
        return figure
    named = sorted(find_periods(sentence), key=lambda one: one.year)
    if len(named) == 1 and named[0].through:
        last = replace(named[0], year=named[0].through, through=None)
        return replace(figure, period=last, compared_with=replace(named[0], through=None))
    is_pair = len(named) == 2 and named[0].year < named[1].year
    return replace(figure, period=named[1], compared_with=named[0]) if is_pair else figure


def _bases(figure: StatedFigure, words: str) -> tuple[Basis, ...]:
    return tuple(dict.fromkeys((*figure.basis, *basis_of(words))))


def _words(text: str) -> str:
    return " ".join(without_periods(_ASIDE.sub(" ", text)).split()).strip(" ,.:")
