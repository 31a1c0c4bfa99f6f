"""A figure as the sentence reader gives it, completed with the other words of its clause.

A filing's sentence need only be found. A claim must be true as a whole, so its subject counts too:
"The Beauty segment had net sales of $15 billion" is not about all net sales.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lazarus.corpus.sentences import StatedFigure, basis_of, direction_of, read_figures
from lazarus.corpus.sentences.stated import Direction, Undated
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.periods import find_periods
from lazarus.finance.quantities import find_quantities
from lazarus.judge.claims.contrasts import as_of_last, has_own_subject
from lazarus.judge.claims.grammar import find_verb, without_figures
from lazarus.judge.claims.phrases import phrases_of
from lazarus.judge.claims.vocabulary import (
    LINES_OF_VERBS,
    MOVES,
    unexplained,
    without_any_period,
    without_periods,
)
from lazarus.text.stems import stems
from lazarus.values.aspects import Basis

_HEDGES = r"(?:(?:approximately|about|roughly|around|precisely|nearly|exactly|therefore|~)\s*)*"
_COPULA = re.compile(
    rf"(?:\b(?:is|was|were|are|equals|equaled|totaled|amounted to)|[=≈:])\s*{_HEDGES}"
    rf"(?:an? (?P<noun>increase|decrease|decline|rise|drop) of\s*{_HEDGES})?$",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r", (?:as|rounded|based|according|per|using|\w+(?:ed|en) as|calculated|defined)\b[^,]*,?"
    r"|\((?:in|from|as|rounded) [^()]*\)|^\W*(?:therefore|thus|so|hence|no|yes)[,.]"
    r"|^(?:when )?(?:expressed|stated|rounded) (?:in|to) [^,]*,",
    re.IGNORECASE,
)
_CHANGE_IN = re.compile(
    r"^(?P<owner>.*?)\b(?:(?:percent(?:age)?|net|total|absolute|overall|year.over.year) )*"
    r"(?P<noun>change|increase|decrease|decline|growth(?: rate)?|reduction|rise|drop)"
    r"(?: (?:in|of)\b|\s*$)(?P<line>.*)",
    re.IGNORECASE,
)
_FROM_TO = re.compile(r"\b(?:from|between)\s+(?:(?:to|and)\s+)?(?=\s)")
_LAST_YEARS = r"(?:the )?(?:(?:prior|previous|last).year|\d{4})['’]s "
_WAY_FROM = re.compile(rf"(?i)\b(?P<way>up|down)(?: \w+ly)? from (?:{_LAST_YEARS})?{_HEDGES}$")
_POINTS = re.compile(r"point|bps?\b|ppt?s?\b", re.IGNORECASE)
_FORECAST = re.compile(r"\b(?:forecast|guid(?:e[ds]?|ance)|outlook)\b", re.IGNORECASE)
_IS_BASE = re.compile(
    rf"(?i)\b(?:(?:changed|unchanged|flat) from |(?:from|compared with) {_LAST_YEARS}){_HEDGES}$"
)
_MOVED_TO = re.compile(
    rf"\b(?P<verb>\w+ed|crept|went|came|was|were) (?P<way>up|down) to {_HEDGES}$"
)
_PASSED = re.compile(r"\b(?P<verb>topped|surpassed|passed|cleared) $")
_PER_SHARE = re.compile(
    r"(?:per|\ba) (?P<kind>(?:diluted|basic) )?(?:common )?share", re.IGNORECASE
)
#: What is left of "in 2024" without its year.
_DANGLING = re.compile(r"(?:\b(?:in|for|at|as of|during|from|to|the)\b\s*)+(?:,|$)", re.IGNORECASE)
#: The same where it opens a sentence with no comma: "In 2024 sales were".
_UNDATED_OPENING = re.compile(r"^(?:In|For|At|As of|During) {2,}")
_GOOD = re.compile(r"(?i)income|profit|margin|revenue|earnings|cash|ebit|eps|return|sales$")
_OR = re.compile(rf", or {_HEDGES}")
_OR_AGAIN = re.compile(rf"\w, or {_HEDGES}$")
_ENDS_AT = re.compile(rf"[a-z -]{{0,60}},? (?:to|ending(?: [\w ]+)? at) {_HEDGES}")
_TO = re.compile(r",? to [$€£]")
_OF_A_WHOLE = re.compile(r" of (?:the|its) $")
_GREW = re.compile(
    rf"\b(?P<verb>grew|increased|raised|cut|reduced|shrank)(?: [\w-]+){{1,4}} {_HEDGES}$"
)
#: "Cash flow of $4 less capex of $3 leaves $1" comes to something that neither line names.
_RESULT = re.compile(
    rf" (?:leaves?|leaving|gives?|giving|yields?|implies) "
    rf"(?:an? (?P<line>[\w -]{{3,40}}) of )?{_HEDGES}$"
)
#: What follows is a formula's operands, which are no parts of its name.
_WORKED_OUT = re.compile(r"\b(?:calculated|computed) as follows: ")
_NEXT_PHRASE = re.compile(r"[,:;]| and ")
_UNHEDGED = re.compile(rf"{_HEDGES}$")
#: "Plumbing Products: sales of…"
_LABEL = re.compile(r"([^:\d]{2,60}): ")
#: After one of these verbs, a figure is the size of the subject, and not something that it has.
_MEASURES = re.compile(
    rf"(?:\w+ly )?(?:(?:is|was|were|are|total\w+|reached|worked out|came)\b|{MOVES.pattern})"
)
_OUT = re.compile(rf"\b(?:used|using|consumed|burned|(?:outflow|burn) of) {_HEDGES}$")
_NET_FLOW = re.compile(
    r"(?i)\b(?:operations|(?:operating|investing|financing) (?:activities|cash))\b"
)
_REACH = 400


def completed(
    figures: Sequence[StatedFigure], sentence: str, clauses: Sequence[str], catalogue: Catalogue
) -> list[StatedFigure]:
    """The figures of one sentence. `clauses` has the clause of each, standing alone."""
    label = _LABEL.match(sentence)
    owner = label[1] if label and label[1].istitle() else ""
    figures, done = list(_separated(figures, sentence, catalogue)), list[StatedFigure]()
    for at, (figure, clause) in enumerate(zip(figures, clauses, strict=True)):
        goes_on = at > 0 and figure.line == figures[at - 1].line
        if goes_on and has_own_subject(clause, clauses[at - 1], catalogue):
            figure, goes_on = _with_subject(replace(figure, line=""), clause), False
        elif at:
            figure = as_of_last(figure, done[-1], sentence, catalogue)
        figure = _completed(figure, sentence, clause, done[-1:], goes_on=goes_on)
        done.append(_led_by(_words(owner), figure) if figure.line else figure)
    return done


def _separated(
    figures: Sequence[StatedFigure], sentence: str, catalogue: Catalogue
) -> Iterator[StatedFigure]:
    """The reader lets a line's words run on to a neighbour, so each phrase is read again alone."""
    if "respectively" in sentence or "=" in sentence:
        yield from figures
        return
    line = ""
    spans = phrases_of(sentence, [figure.span for figure in figures], catalogue)
    for figure, (start, end) in zip(figures, spans, strict=True):
        is_cut = figure.clause[1] > end
        again = read_figures(sentence[start:end]) if is_cut or figures[1:] else ()
        alone = next(iter(again), figure)
        if unexplained(alone.line) or catalogue.mentioned(alone.line):
            ran_on = is_cut or (figure.whole and alone.line != figure.line)
            if ran_on and not figure.range_of:
                way = alone.direction
                figure = replace(figure, measure=alone.measure, direction=way, amount=alone.amount)
            elif figure.measure == alone.measure == "level" and not figure.comparative:
                figure = replace(figure, direction=alone.direction)
            clause = max(figure.clause[0], start), min(end, start + alone.clause[1])
            kind = figure.measure or alone.measure
            figure = replace(
                figure, line=alone.line, whole=alone.whole, measure=kind, clause=clause
            )
        elif is_cut or (line and start == figure.span[0] and not figure.component):
            figure = replace(
                figure, line=line, clause=(figure.clause[0], min(end, figure.clause[1]))
            )
        line = figure.line
        yield figure


def wording_of(figure: StatedFigure, sentence: str, clause: str) -> str:
    """Its clause as far as its own words go, with "{}" for it; "" unless it comes first there."""
    start, end = figure.span
    head, found, _ = clause.partition(sentence[start:end])
    is_level = figure.measure not in ("change", "growth") and not figure.comparative
    if not (found and is_level) or find_quantities(head):
        return ""
    dates = (one.span for one in find_periods(sentence))
    stop = max([figure.clause[1], *(b for a, b in dates if a < figure.clause[1])])
    words = f"{_UNHEDGED.sub('', head)}{{}}{sentence[end:stop].rstrip()}"
    return f"{without_any_period(words).rstrip('.')}." if find_verb(head) is not None else ""


def _completed(
    figure: StatedFigure,
    sentence: str,
    clause: str,
    before: Sequence[StatedFigure],
    *,
    goes_on: bool,
) -> StatedFigure:
    """`goes_on` says that the reader gave it the line of the figure before it."""
    start, written = figure.span[0], sentence[slice(*figure.span)]
    floor = max(before[-1].span[1] if before else 0, start - _REACH)
    ahead = sentence[floor:start]
    figure = _with_bound(_with_link(figure, ahead, before[-1] if before else figure), ahead)
    if _FORECAST.search(sentence, max(0, start - _REACH), start) and not figure.comparative:
        figure = replace(figure, basis=tuple(dict.fromkeys((*figure.basis, "guidance"))))
    copula = _COPULA.search(ahead)
    if "=" in sentence[:start][-_REACH:]:
        figure = _defined(figure, written, sentence[: sentence.index("=")][-_REACH:], None)
    elif copula and not before:
        figure = _defined(figure, written, ahead[: copula.start()], copula["noun"])
    elif before and (result := _RESULT.search(ahead)):
        figure = replace(figure, line=result["line"] or "", measure="level")
    elif before and _IS_BASE.search(ahead):
        amount = figure.amount.copy_sign(before[-1].amount)
        figure = replace(figure, line="", comparative=True, measure="level", amount=amount)
        figure = _like(figure, before[-1])
    elif goes_on and _shares_line(figure, sentence, before):
        is_loss = before[-1].amount < 0 < figure.amount and "loss" in before[-1].line
        is_level = figure.measure == before[-1].measure == "level" or not figure.measure
        amount = -figure.amount if is_loss and is_level else figure.amount
        figure = _like(replace(figure, line="", amount=amount), before[-1])
    elif before and (figure.comparative or _shares_line(figure, sentence, before)):
        figure = _like(figure, before[-1])
    elif _has_subject(figure, ahead, is_first=not before):
        figure = _with_subject(figure, clause)
    figure = _as_outflow(_with_nouns(_with_verb(figure, sentence), written, ahead), ahead)
    if "improv" in sentence[:start] and not _GOOD.search(figure.line):  # costs improve by falling
        figure = replace(figure, direction=None)
    return _dated(figure, sentence) if figure.measure in ("change", "growth") else figure


def _has_subject(figure: StatedFigure, ahead: str, *, is_first: bool) -> bool:
    """Whether it is its clause's subject's, as a cause's figure and a whole's are not."""
    if figure.component:
        return is_first and bool(_GREW.search(ahead))
    return is_first or not _OF_A_WHOLE.search(ahead)


def _with_link(figure: StatedFigure, ahead: str, last: StatedFigure) -> StatedFigure:
    """ "Up from" is a direction. In "to $5 from $4, or 25%" the rate is of the whole move."""
    if link := _WAY_FROM.search(ahead):
        return replace(figure, direction="up" if link["way"].lower() == "up" else "down")
    if (moved := _GREW.search(ahead)) and figure.unit == "percent" and not figure.measure:
        line, way = figure.line.replace(moved["verb"], "").strip(), direction_of(moved["verb"])
        amount = -abs(figure.amount) if way == "down" else figure.amount
        figure = replace(figure, undated=replace(figure.undated, unclear=False))
        return replace(figure, line=line, measure="growth", direction=way, amount=amount)
    if last.measure == "growth" and figure.unit == "usd_per_share" and _OR_AGAIN.search(ahead):
        # "Earned $4 million, down 5%, or $1 a share" gives the earnings again.
        return replace(figure, measure="level", direction=None, amount=figure.quantity.amount)
    if (
        (last.comparative or last.direction)
        and last.unit != figure.unit == "percent"
        and _OR.fullmatch(ahead)
    ):
        figure = replace(figure, measure="growth", comparative=False, direction=None)
        return replace(figure, period=None, undated=Undated())
    return figure


def _with_bound(figure: StatedFigure, ahead: str) -> StatedFigure:
    """In "edged up to" there is a direction and no bound, and in "topped" a bound."""
    if moved := _MOVED_TO.search(ahead):
        line = figure.line.replace(moved["verb"], "")
        way: Direction = "up" if moved["way"] == "up" else "down"
        return replace(figure, line=line, bound=None, direction=way, measure="level")
    if passed := _PASSED.search(ahead):
        return replace(figure, line=figure.line.replace(passed["verb"], ""), bound="above")
    return figure


def _with_verb(figure: StatedFigure, sentence: str) -> StatedFigure:
    """A verb of movement may stand far off: "widened year on year, to $5 million".

    In "Asia grew 21% to $5 million and Europe 13% to $4 million", Europe grew too.
    """
    (start, end), is_level = figure.span, figure.measure in (None, "level")
    moves = list(MOVES.finditer(sentence, 0, start))
    if not moves or figure.direction or figure.comparative or "improv" in sentence:
        return figure
    way: Direction = "up" if moves[-1]["up"] else "down"
    if is_level and _ENDS_AT.fullmatch(without_periods(sentence)[moves[-1].end() : start]):
        return replace(figure, measure="level", direction=way)
    if figure.measure or figure.unit != "percent" or not _TO.match(sentence, end):
        return figure
    amount = abs(figure.amount) * (1 if way == "up" else -1)
    return replace(figure, measure="growth", direction=way, amount=amount)


def _with_nouns(figure: StatedFigure, written: str, ahead: str) -> StatedFigure:
    """A verb may be all that names the line: "earned $6.11 per diluted share"."""
    for verb, noun in LINES_OF_VERBS.items():
        if re.search(rf"\b{verb} (?:an? )?{_HEDGES}$", ahead) and not figure.comparative:
            rest = (word for word in figure.line.split() if word not in (*verb.split(), "own"))
            amount = -abs(figure.amount) if "loss" in noun else figure.amount
            figure = replace(figure, line=" ".join((*rest, noun)), amount=amount, measure="level")
    share = _PER_SHARE.search(written)
    is_said = not share or re.search(r"(?i)\beps\b|\bshare\b", figure.line) or not figure.line
    if is_said or not share:
        return figure
    return replace(figure, line=f"{figure.line} per {share['kind'] or ''}share")


def _as_outflow(figure: StatedFigure, ahead: str) -> StatedFigure:
    """What operations "used" is a net flow below zero. What was used to buy a thing is spending."""
    is_net = figure.measure in (None, "level") and _NET_FLOW.search(figure.line)
    return replace(figure, amount=-abs(figure.amount)) if is_net and _OUT.search(ahead) else figure


def _defined(figure: StatedFigure, written: str, subject: str, noun: str | None) -> StatedFigure:
    """After "is" or "=", all that stands before names the figure: a level, or a change in one."""
    said, subject = set(stems(subject)), _words(subject)
    verb = find_verb(subject)
    if verb is not None and figure.line and noun is None:
        return _with_subject(figure, subject)
    after = " ".join(w for w in figure.line.split() if not set(stems(w)) <= said)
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
    said = stems(f"{before[-1].line} {sentence[: before[-1].span[0]]}")
    return own <= set(said) and not own & set(stems(between))


def _like(figure: StatedFigure, last: StatedFigure) -> StatedFigure:
    """A comparative may name its own line, as income after a loss, and keeps the other's names."""
    if set(stems(figure.line)) <= set(stems(last.line)):
        if figure.comparative and figure.period and figure.period == last.period:
            figure = replace(figure, period=None)  # the reader lent it the other's
        kept = tuple(basis for basis in last.basis if basis != "guidance" or not figure.comparative)
        return replace(figure, line=last.line, basis=tuple(dict.fromkeys((*figure.basis, *kept))))
    names = [word for word in last.line.split() if word[0].isupper() and word not in figure.line]
    return replace(figure, line=" ".join((*names[len(names) == 1 :], figure.line)))


def _with_subject(figure: StatedFigure, clause: str) -> StatedFigure:
    """A subject that an earlier figure measures is no part of this one's line."""
    clause = _WORKED_OUT.split(clause)[-1]
    verb = find_verb(clause)
    subject = "" if find_quantities(clause[: verb or 0]) else _words(clause[: verb or 0])
    if not figure.line and verb is not None:  # "Grooming earned", "remained available"
        words = [word for word in _words(_around(figure, clause)).split() if not direction_of(word)]
        return replace(figure, line=" ".join(words))
    first = next(iter(read_figures(clause)), None)
    is_later = first and abs(first.quantity.amount) != abs(figure.quantity.amount)
    is_measured = first and stems(subject) and stems(subject)[-1] in stems(first.line)
    if is_later and is_measured and _MEASURES.match(clause, verb or 0):
        return figure
    return replace(_led_by(subject, figure), basis=_bases(figure, subject))


def _around(figure: StatedFigure, clause: str) -> str:
    """The clause without the words that go with its other figures."""
    found = find_quantities(clause)
    own = next((one for one in found if one.number == figure.quantity.number), None)
    if own is None or len(found) == 1:
        return clause
    limit = next((one.span[0] for one in found if one.span > own.span), len(clause))
    return clause[: found[0].span[0]] + _NEXT_PHRASE.split(clause[own.span[1] : limit])[0]


def _led_by(words: str, figure: StatedFigure) -> StatedFigure:
    said = set(stems(figure.line))
    added = " ".join(w for w in words.split() if not (stems(w) and set(stems(w)) <= said))
    return replace(figure, line=f"{added} {figure.line}") if unexplained(added) else figure


def _dated(figure: StatedFigure, sentence: str) -> StatedFigure:
    """A change "from 2022 to 2023" is of the later year, measured from the earlier."""
    is_dated = figure.period and (figure.compared_with or "between" not in sentence)
    if is_dated or figure.undated not in (Undated(), Undated(unclear=True)):
        return figure
    named = sorted(find_periods(sentence), key=lambda one: one.year)
    if len(named) == 1 and named[0].through:
        last = replace(named[0], year=named[0].through, through=None)
        named = [replace(named[0], through=None), last]
    if len(named) != 2 or named[0].year == named[1].year:
        return figure
    return replace(figure, period=named[1], compared_with=named[0], undated=Undated())


def _bases(figure: StatedFigure, words: str) -> tuple[Basis, ...]:
    return tuple(dict.fromkeys((*figure.basis, *basis_of(words))))


def _words(text: str) -> str:
    undated = _UNDATED_OPENING.sub("", without_periods(_ASIDE.sub(" ", text)))
    words = without_figures(_FROM_TO.sub("", undated + " "))
    return re.sub(r"^The\b", "", _DANGLING.sub("", " ".join(words.split()))).strip(" ,.:")
