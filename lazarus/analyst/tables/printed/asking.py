"""Whether a question asks for a breakdown, a schedule or a reconciliation, and of what."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile

from lazarus.analyst.tables.printed.axes import COMPONENTS, Axis
from lazarus.analyst.tables.printed.families import REGION
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.periods import find_periods
from lazarus.question.lines import read_line
from lazarus.question.request import Request
from lazarus.question.subject import Across, Arithmetic, Line
from lazarus.question.tokens import BREAKDOWNS, NAMING, Token, as_name, has, has_content
from lazarus.retrieval.routing.vocabulary import vocabulary
from lazarus.text.function_words import SPEAKERS

Run = Sequence[Token]
_SCHEDULE = re.compile(r"schedules?|ladder|wall|runoff|maturities", re.IGNORECASE)
_OF_A_SCHEDULE = re.compile(
    rf"{_SCHEDULE.pattern}|maturity|profile|table|due|contractual", re.IGNORECASE
)
_RECONCILIATION = re.compile(r"reconcil\w*|recon|bridge|walk")
_BY_DATE = re.compile(r"\bby (?:due|period|maturity|date)")
_A_YEAR_EARLIER = re.compile(r"ago|prior|previous|earlier")
_SEGMENTS = ("lob", "sbu", "bu", "business")
_LINES = ("line", "line item", "item")
_OWED = frozenset({"payments", "commitments", "obligations"})
_AHEAD = ("next", "future", "upcoming", "coming", "thereafter")
_ONE_FIGURE = ("figure", "count", "average", "ratio", "share", "cagr", "total")
_OF_AN_AXIS = ("word", "hint", "term", "filler", *BREAKDOWNS)
_REPORTED_BY_SEGMENT = ("Revenues", "OperatingIncomeLoss", "NetIncomeLoss", "GrossProfit")


def reconciliation_asked(tokens: Run, catalogue: Catalogue) -> Line | None:
    """The measure that the reconciliation ends in."""
    cues = [token for token in tokens if _RECONCILIATION.fullmatch(token.key) and not token.is_name]
    sides = _split([t for t in _after_opening(tokens) if t not in cues], "to")
    is_route = len(sides) == 2 and has(tokens, "qualifier") and "from" in (t.key for t in tokens)
    is_tour = bool(cues) and cues[0].key == "walk" and "through" in (t.key for t in tokens)
    if not (sides and (cues or is_route)) or has(tokens, "figure") or (is_tour and not sides[1:]):
        return None
    # "EBITDA, as shown in its reconciliation" says where one figure is.
    if cues and any(t.key in ("in", "per") for t in tokens[: tokens.index(cues[0])][-2:]):
        return None
    if not cues and has(tokens, "change", "growth", "up", "down"):
        return None
    lines = [read_line(side, catalogue, literal=True) for side in sides]
    # "Reconcile adjusted EBITDA to net income" names its ends the other way round.
    target = max(reversed(lines), key=lambda line: (bool(line.narrowing), not _is_reported(line)))
    measure = next((line.measure for line in lines if line.measure), None)
    is_bare = target.measure is None and len(target.narrowing) == 1 and has(tokens, "qualifier")
    return Line.of(measure, target.narrowing) if is_bare and measure else target


def schedule_asked(request: Request, tokens: Run, newest: int) -> list[str] | None:
    """The words for what falls due. `newest` is the last fiscal year on file."""
    written = [word for token in tokens if not token.is_name for word in token.text.lower().split()]
    is_named = any(map(_SCHEDULE.fullmatch, written)) or {"maturity", "profile"} <= set(written)
    is_future = not set(_AHEAD).isdisjoint(written)
    by_year = request.timing.each or (is_future and (request.timing.count or 0) > 1)
    is_due = has(tokens, "due") or "due" in written
    is_owed = is_due or not _OWED.isdisjoint(written)
    is_timed = is_due or "principal" in written
    asks_when = is_timed and (by_year or "when" in written or _BY_DATE.search(" ".join(written)))
    if not (is_named or asks_when or (is_future and (by_year or is_owed))):
        return None
    due = [one for one in find_periods(request.focus) if one.year > newest and not one.through]
    is_near = is_future and not (by_year or is_named) and request.timing.grain
    if len(due) == 1 or is_near or (has(tokens, *_ONE_FIGURE) and not request.timing.each):
        return None
    said = (word for t in _after_opening(tokens) if t.role in NAMING for word in t.text.split())
    named = (word for word in said if not (word.isdigit() or word.lower() in _AHEAD))
    general = vocabulary().filler
    return [w for w in named if not (_OF_A_SCHEDULE.fullmatch(w) or w.lower() in general)]


def breakdown_asked(
    request: Request, tokens: Run, catalogue: Catalogue
) -> tuple[list[Line], Axis] | None:
    """The lines to divide, and what to divide them by."""
    by = _by_phrase(tokens) or _by_phrase(_afterthought(request))
    cues = list(request.part_cues)
    tokens = [
        replace(token, role="term") if token.role == "count" and "unit" in token.keys else token
        for token in map(as_name, tokens)
        if not _A_YEAR_EARLIER.fullmatch(token.key)
    ]
    kinds = [
        token
        for token in tokens
        if token.role in BREAKDOWNS or _is_axis_of_mix(tokens, token, cues)
    ]
    rest = [t for t in _after_opening(tokens) if t not in (*by, *cues, *kinds) and t.key != "down"]
    rest = [
        t for t in rest if t.role != "word" or t.key not in (word.key for word in by)
    ]  # drug by drug
    # What follows in "split between Europe and Asia" is the parts, and not the line.
    ends = (n for n, t in enumerate(rest) if _opens_list(t, cues) and has(rest[:n], "measure"))
    end = next(ends, len(rest))
    if versus := next((cue for cue in cues if cue.role == "versus"), None):
        end = min(end, sum(token.start < versus.start for token in rest) - 1)
    lines = _lines(rest[:end], catalogue)
    # In "segment revenues" the kind of part stands alone. In "Cloud segment revenue" one is named.
    is_bare = kinds and lines and not any(line.narrowing or not line.measure for line in lines)
    is_bare = is_bare and any(t.role == "measure" and t.start > kinds[0].start for t in rest)
    is_bare = is_bare and not has(tokens, "count", "higher", "lower", "total", "word")
    is_asked = (
        request.each_part
        or (by and lines)
        or (cues and (kinds or has(rest, "measure", "term") or has(cues, "versus")))
    )
    if not (is_asked or is_bare) or request.guidance or (request.shape == "words" and not lines):
        return None
    if _is_worked_further(request):
        return None
    if not lines and has(rest[:end], "opening", "closing", "spend", "paid", "due", "count"):
        return None  # it names some line that was not read, and revenue is no stand-in
    lines = lines or [Line.of(catalogue.measure("Revenues"))]
    named = " ".join(token.text for token in rest[end:])
    kind: str = request.breakdown or ("region" if REGION.search(named) else "")
    kind = kind or ("segment" if any(token.key in _SEGMENTS for token in by) else "")
    kind = kind or ("segment" if any("segment" in token.keys for token in tokens) else "")
    kind = kind or ("product" if any(token.key == "product" for token in (*by, *kinds)) else "")
    if not (kind or by or (lines[0].measure and lines[0].measure.key in _REPORTED_BY_SEGMENT)):
        kind = COMPONENTS
    return lines, Axis(kind, " ".join(token.text for token in by or kinds), named)


def _afterthought(request: Request) -> list[Token]:
    """A last sentence such as "List it by category.", unless the asker speaks of their own work."""
    kept = [token for token in request.in_focus if token.is_content]
    later = [
        t for t in request.tokens if kept and t.start > kept[-1].end and t not in request.in_focus
    ]
    refers = any(token.key in ("it", "them", "that") for token in later[:3])
    return later if refers and SPEAKERS.isdisjoint(token.key for token in later) else []


def _opens_list(token: Token, cues: Run) -> bool:
    return token.role == "colon" or (bool(cues) and token.key in ("between", "into"))


def _lines(tokens: Run, catalogue: Catalogue) -> list[Line]:
    """Each that is listed. After a comma, words that name no measure are a remark."""
    pieces = [_split(piece, "and") for piece in _split(tokens, ",")]
    read = [[read_line(run, catalogue) for run in piece] for piece in pieces]
    listed = [line for lines in read if any(one.measure for one in lines) for line in lines]
    return listed or (read[0] if read else [])


def _is_worked_further(request: Request) -> bool:
    """Whether it wants arithmetic that a breakdown does not do, such as an average of the parts."""
    for node in request.subject.walk() if request.subject else ():
        if isinstance(node, Across) and node.operation in ("average", "cagr", "difference"):
            return True
        if isinstance(node, Arithmetic) and len({one.measure for one in node.lines()} - {None}) > 1:
            return True
    return False


def _is_axis_of_mix(tokens: Run, token: Token, cues: Run) -> bool:
    return token.key == "product" and any(t in cues for t in tokens[tokens.index(token) + 1 :][:1])


def _is_reported(line: Line) -> bool:
    return bool(getattr(line.measure, "statement", None))


def _after_opening(tokens: Run) -> list[Token]:
    """Without the plain words that lead up to the company or to an article: "lay out", "pull"."""
    stops = (t.role == "company" or t.key in ("the", "a", "me", "us") for t in tokens)
    at = next((at for at, stop in enumerate(stops) if stop), 0)
    said = [token for token in tokens if token.text.strip()]
    if has(said[:1], "word") and has(said[1:2], "period") and has(said[2:], "measure"):
        return said[1:]  # "list 2023 sales by region"
    is_opening = has_content(tokens[at:]) and not has(tokens[:at], "measure", "qualifier", "term")
    is_owned = has(tokens[at : at + 1], "company") and tokens[at - 1].key in ("for", "at", "does")
    return list(tokens[at:] if is_opening and not is_owned else tokens)


def _by_phrase(tokens: Run) -> list[Token]:
    """The words of "by end market" or "for each region"; none for "held by the parent"."""
    for at, token in enumerate(tokens):
        is_each = token.key == "each" or (token.role == "every" and token.keys[-1] == "of")
        if (is_each or token.key in ("by", "across")) and not has(
            tokens[at - 1 : at], "due", "up", "down"
        ):
            after = dropwhile(
                lambda t: t.key in ("the", "its", "their") or t.role == "company", tokens[at + 1 :]
            )
            phrase = _axis_words(list(after))
            words = [word for word in phrase if word.role != "filler"]
            words = words or [word for word in phrase if word.key in (*_SEGMENTS, *_LINES)]
            if is_each and token.key != "each" and not has(words, *BREAKDOWNS, "word"):
                continue
            is_agent = at > 0 and tokens[at - 1].text.lower().endswith(("ed", "eld", "aid", "en"))
            is_means = not at and any(word.key.endswith("ing") for word in words[:1])  # "By using…"
            if words and (has(words, *BREAKDOWNS) or not (is_agent or is_means)):
                return words
    return []


def _axis_words(tokens: Run) -> list[Token]:
    """It ends with a word such as "segment". "And" goes on only between plain words."""
    words: list[Token] = []
    for token, following in zip(tokens, (*tokens[1:], None), strict=True):
        leads = following is not None and following.role == "word"
        is_kind = bool(words) and words[-1].key in ("type", "class", "kind")
        joins = (token.key == "of" and is_kind) or (leads and token.role == "measure")
        joins = joins or (leads and token.key == "and" and has(words, "word"))
        if not (joins or token.role in _OF_AN_AXIS) or (
            has(words, *BREAKDOWNS) and token.role == "word"
        ):
            break
        words.append(token)
    return words


def _split(tokens: Run, *joints: str) -> list[list[Token]]:
    """The runs between the joints that name something."""
    runs: list[list[Token]] = [[]]
    for token in tokens:
        if token.key in joints:
            runs.append([])
        else:
            runs[-1].append(token)
    return [run for run in runs if has_content(run)]
