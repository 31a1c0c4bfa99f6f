"""What a figure is, from the words before and after it and the figure that came before."""

import re
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from lazarus.corpus.sentences.lines import TIME, as_line, own_clause, phrase_after, without_asides
from lazarus.corpus.sentences.stated import Direction
from lazarus.corpus.sentences.vocabulary import any_of, pattern

#: How a figure hangs on the one before it. "new" starts a statement of its own.
Link = Literal["new", "list", "range", "same"]

_UP, _DOWN = pattern(any_of("up", "rise")), pattern(any_of("down", "fall"))
_CHANGE = any_of("rise", "fall", "effect")
_RANGE_OPENS = pattern(
    r"\b(?:between|(?:(?:with)?in )?(?:an?|the) range (?:of|from|between)|rang\w+ from)$"
)
_SIGNED_RANGE_OPENS = pattern(r"(?:to (?:range|be) )?(?:between|from) (up|down)$")
#: "... will be as follows: 2025 - $4 million; 2026 - $3 million".
_LIST_OPENS = pattern(rf" as follows:(?: {TIME})?(?: ?[–—:])?$")
#: "$8,679 (December 31, 2022 - $8,489)".
_DATED_ASIDE = pattern(r"\( ?[-–—:]")
_NEXT_ITEM = pattern(r";(?: and)?[ –—]*|and +[–—]")
_OPENS_CLAUSE = pattern(r"(?:^|[;,]|\band|(?P<part>\bof which))\s*$")
_PREDICATE = pattern(
    r"\s+(?:is|are|was|were|ha(?:s|ve|d) been) (?!expected|projected|anticipated|estimated)"
)
#: A term of what the figure before counts: "5,000 options at an exercise price of".
_TERM = pattern(r" ?,? ?(?:at|with|having) (?:an?|the) (?:[\w-]+ ){1,6}of")
_ABBREVIATION = re.compile(r" \([“\"]?[A-Z]{2,6}s?[”\"]?\)(?= [a-z])")
_DATED_WHOLE = pattern(
    rf"^(?: of (?:our|its|the))? {TIME}+"
    r"(?= (?!(?:and|or|to|from|as|in|on|due|compared|with|versus)\b)"
    r"(?:[a-z]+ )?(?:[a-z]+ )?(?:sales|revenues?|purchases|assets|income|expenses))"
)
_BECAUSE = pattern(r" due to(?= [a-z])")
_COMPARED = pattern(rf"(?:{any_of('compares')}|\bfrom)(?: (?P<line>[^,;]+?) (?:of|was|were))?$")
_MOVE = pattern(
    rf"(?P<subject>.*)(?P<verb>{any_of('up', 'down', 'moved')})"
    r"(?:(?: \w+ly)?(?: (?P<link>by|to|from))?|(?P<object> [^,;]{1,80}?) (?P<by>by|to|from))$"
)
_EQUALS = pattern(rf"(?P<subject>.*?)(?:{any_of('equals')}|[:=])(?: (?:an?|at|\w+ly|flat at))?$")
_SUBJECT = pattern(rf"(?P<subject>.*?){any_of('equals', 'up', 'down')}")
_EQUALS_NOUN = pattern(rf"(?P<subject>.+?){any_of('equals')} an? (?P<noun>[\w -]{{1,40}}) of$")
_CHANGE_FIRST = pattern(
    rf"(?:[\w-]+ ){{0,3}}?(?P<noun>{_CHANGE})(?:$| (?:in|of|on|to) (?P<line>.*))"
)
_CHANGE_LAST = pattern(rf"(?P<line>.*) (?P<noun>{any_of('rise', 'fall')})(?: rate)?$")
_THAN = pattern(r" (higher|lower|more|less|above|below)\b")
_QUALIFIER = pattern(
    r" (?:in|for|from|at|on|of|under|per|to (?=(?:the|our|its) )\w+|related to|relating to"
    r"|attributable to) "
)
_NOUN = pattern(r" (?!(?:in|for|from|at|on|to|by|as|and|or|with|over|during|per)\b)[a-z]")
_DURATION = pattern(r"[ -](?:years?|months?|weeks?|quarters?|hours?)\b")
_RESPECTIVELY = pattern(r", respectively,(?= (?:of|in) )")
_FORMER = pattern(r"\b(?:guidance|outlook|forecast|expectations?|range|estimate)\b")
_SPENDS = pattern(rf"spend|invest|pay|contribute|incur|{any_of('acts')}")
_TIME_FIRST = pattern(rf" {TIME}+(?= (?:to|on|of|for) )")
_ARTICLE = pattern(r"\b(?:an?|the|our|its)$")
_EXPLAINS = pattern(any_of("explains"))
_SUPPLIES = pattern(rf"{any_of('supplies')}$")
_FRESH = pattern(r";|\b(?:while|whereas|but)\b|, and\b(?!$)")


class Setting(NamedTuple):
    """A figure's surroundings, without the hedges and the times directly in front of it."""

    before: str
    after: str
    unit: str | None
    #: Whether the sentence looks ahead, so that "grow 3% to 5%" is a range.
    expected: bool
    #: Whether another figure follows.
    before_figure: bool
    #: Whether a time stands between it and the figure before.
    follows_time: bool = False
    opens_range: bool = False


@dataclass(frozen=True, slots=True)
class Naming:
    line: str = ""
    #: The line without the qualifier that follows the figure: "sales" of "sales in Europe".
    stem: str = ""
    unit: str | None = None
    link: Link = "new"
    #: "change" stands for a growth rate too. None where no rule read the figure.
    kind: Literal["level", "change", "share"] | None = None
    direction: Direction | None = None
    whole: str = ""
    comparative: bool = False
    component: bool = False
    #: The guidance that the sentence's guidance replaces.
    former: bool = False
    #: What came directly before it: "between", "from" or nothing that matters.
    opener: str = ""
    #: How many characters after the figure its own words take.
    ahead: int = 0


def name_figure(setting: Setting, previous: Naming | None) -> Naming:
    """Read one figure, given how the one before it in the sentence was read."""
    before, opener = without_asides(_LIST_OPENS.sub("", setting.before)), ""
    if opens := _RANGE_OPENS.search(before):
        ranging = " was" if opens[0].lower().startswith("rang") else ""
        before, opener = before[: opens.start()].rstrip() + ranging, "between"
    elif _SIGNED_RANGE_OPENS.search(before):
        before, opener = _SIGNED_RANGE_OPENS.sub(r"\1", before), "between"
    setting = setting._replace(before=before, opens_range=bool(opener))
    setting = setting._replace(after=_without_breaks(setting.after, setting.unit))
    if subject := _as_subject(setting, previous):
        return replace(subject, unit=setting.unit)
    named = (previous and _continued(setting, previous)) or _stated(setting, previous)
    if previous and previous.line and previous.unit != setting.unit and _TERM.fullmatch(before):
        named = replace(named, line=f"{named.line} of {previous.stem or previous.line}")
    named = _with_words_after(named, setting, previous)

    return replace(named, unit=setting.unit, opener=opener or named.opener)


def _without_breaks(after: str, unit: str | None) -> str:
    """At the same length, without an abbreviation or a year that stands inside a noun phrase."""
    if unit == "percent":
        after = _DATED_WHOLE.sub(lambda found: " of".ljust(len(found[0])), after)
    return _ABBREVIATION.sub(lambda found: " " * len(found[0]), after)


def _as_subject(setting: Setting, previous: Naming | None) -> Naming | None:
    """A figure that opens its clause is named by what is said of it: "27,100 were engineers"."""
    opens = _OPENS_CLAUSE.search(setting.before.replace(TIME, ""))
    phrase = phrase_after(setting.after, before_figure=False)
    said = opens and _PREDICATE.match(setting.after, len(phrase))
    if (
        not (opens and said)
        or (previous and not setting.before.strip())
        or (previous and setting.before.strip(" ,") in ("", "and") and not previous.ahead)
    ):
        return None
    rest = phrase_after(f" {setting.after[said.end() :]}", before_figure=setting.before_figure)
    if not as_line(rest) or phrase.endswith(" that") or direction_of(rest.split()[0]):
        return None
    is_share = setting.unit == "percent" and phrase.startswith(" of ")
    whole = previous.line if previous and opens["part"] else ""
    line = " ".join(filter(None, ("" if is_share else as_line(phrase) or whole, rest.strip())))
    is_counted = setting.unit is not None or phrase or (previous and previous.unit is None)
    return Naming(
        line=line,
        kind="share" if is_share else "level",
        whole=as_line(phrase) if is_share else "",
        component=bool(opens["part"]),
        ahead=said.end() + len(rest) - 1 if is_counted else 0,
    )


def _continued(setting: Setting, previous: Naming) -> Naming | None:
    """A figure with no subject of its own: "or 5%", "to $9 million", "and $7 million"."""
    link = setting.before.replace(TIME, "").lower().replace("respectively", "").strip(" ,)")
    same = replace(previous, link="same", opener="", ahead=0)
    alike = setting.unit == previous.unit
    if link in ("and up", "to up", "and down", "to down") and previous.kind == "change":
        is_range = setting.expected and alike
        return replace(same, link="range", direction=direction_of(link[-4:])) if is_range else None
    if link in ("or", "(", "(or", "for") and (not alike or link != "for"):
        # "17% (16% in 2018)" gives an earlier figure, and not the same one again.
        if link == "(" and alike and setting.after.startswith(f" {TIME}"):
            return replace(same, comparative=True)
        same = replace(same, opener=link)
        return same if previous.kind != "share" else replace(same, kind="level", whole="")
    if alike and setting.follows_time and _DATED_ASIDE.fullmatch(link):
        return replace(same, comparative=True)
    if link in ("to", "-", "–", "through", "and") and alike and _is_range(link, setting, previous):
        return replace(same, link="range")
    if link == "to" and (previous.kind == "change" or previous.opener == "from"):
        return replace(same, kind="level", comparative=False)
    if link in ("", "and") or (setting.follows_time and _NEXT_ITEM.fullmatch(link)):
        return replace(same, link="list" if link in ("", "and") else "same") if alike else None
    return _compared(setting, previous, link)


def _compared(setting: Setting, previous: Naming, link: str) -> Naming | None:
    """A figure that the one before is compared with: "from $4 million", "against $4 million"."""
    same = replace(previous, link="same", opener="", ahead=0)
    alike = setting.unit == previous.unit
    compared = _COMPARED.search(setting.before)
    if compared and (compared[0].lower() != "from" or len(link) < 25 or previous.direction):
        if _FORMER.search(compared["line"] or ""):
            return replace(same, comparative=True, former=True)
        line = as_line(compared["line"] or "")
        if _MOVE.match(setting.before) and as_line(own_clause(link, follows_figure=True)[:-5])[5:]:
            return None
        kind = previous.kind if alike or setting.unit == "percent" else "level"
        kind = "level" if compared[0].lower().startswith("from") and kind == "change" else kind
        other = replace(same, kind=kind, comparative=True, direction=None, opener="from")
        if kind == "change":
            other = replace(other, direction=previous.direction)
        return _as_change(replace(other, line=line), previous.line) if line else other
    return None


def _is_range(link: str, setting: Setting, previous: Naming) -> bool:
    if previous.opener == "between" or link in ("-", "–"):
        return True
    moved = previous.kind == "change" and not setting.expected
    return link != "and" and not moved and previous.opener != "from"


def _stated(setting: Setting, previous: Naming | None) -> Naming:
    """A figure after a verb or a noun: "sales were", "sales fell by", "a net loss of"."""
    clause = own_clause(setting.before, follows_figure=previous is not None)
    explained = bool(_EXPLAINS.search(setting.before))
    carried = bool(previous and previous.component and not _FRESH.search(setting.before))
    named = Naming(component=explained or carried)
    if move := _MOVE.match(clause):
        named = _moved(named, move)
        if move["object"] and previous and previous.component:
            named = replace(named, component=True)
    elif noun := _EQUALS_NOUN.match(clause):
        subject = as_line(noun["subject"])
        named = _as_change(replace(named, line=noun["noun"], kind="level"), subject)
        if named.kind == "level":
            named = replace(named, line=f"{subject} {noun['noun']}".strip())
    elif equals := _EQUALS.match(clause) or _EQUALS.match(setting.before[-120:]):
        subject = own_clause(equals["subject"], follows_figure=False)
        named = _as_change(replace(named, line=as_line(subject), kind="level"), "")
    else:
        is_level = re.search(r"\b(?:of|at)$", clause)
        named = replace(named, line=as_line(clause), kind="level" if is_level else None)
        named = _as_change(named, "")
        is_bare = not named.line or _SPENDS.fullmatch(named.line)
        if (
            previous
            and is_bare
            and previous.unit == setting.unit
            and setting.after[:2] == f" {TIME}"
        ):
            # "We spent $13 million on panels, and expect to spend $120 million in 2024."
            return replace(named, line=previous.line, kind=previous.kind)
    if setting.opens_range and re.search(r"\band [a-z]+$", setting.before):
        named = replace(named, line="", kind="level")  # "... will be stable and average between"
    if named.line or not named.kind:
        return named
    # "Sales were $5 million, up 4%" and "Sales were strong and rose 4%" have one subject.
    if previous and not explained:
        return replace(named, line=previous.line, link="same", component=previous.component)
    first = None if explained else _SUBJECT.match(setting.before)
    return replace(named, line=as_line(first["subject"])) if first else named


def _moved(named: Naming, move: re.Match[str]) -> Naming:
    link = (move["link"] or move["by"] or "").lower()
    subject = as_line(own_clause(move["subject"], follows_figure=False))
    if equals := _EQUALS.match(subject):
        subject = as_line(equals["subject"])
    acted_on = as_line(move["object"] or "")
    return replace(
        named,
        line=acted_on or subject,
        kind="level" if link in ("to", "from") else "change",
        direction=direction_of(f"{move['verb']} {link}"),
        comparative=link == "from",
        opener=link if link == "from" else "",
        # "Currency reduced sales by 2%" gives a cause, and not the change in sales.
        component=named.component or bool(acted_on and subject),
    )


def _as_change(named: Naming, subject: str) -> Naming:
    """Read "an increase in sales" and "sales growth" as a change in sales."""
    last = _CHANGE_LAST.match(named.line)
    found = last or _CHANGE_FIRST.match(named.line)
    if not found:
        return named
    line = as_line(found["line"] or "")
    direction = direction_of(found["noun"])
    if direction is None:
        return replace(named, kind="change", line=f"{subject} {named.line}".strip(), component=True)
    if re.fullmatch(r"(?i)net|total|overall|slight|\w+-\w+-\w+", line):
        line = ""
    return replace(named, kind="change", direction=direction, line=line or subject)


def _with_words_after(named: Naming, setting: Setting, previous: Naming | None) -> Naming:
    """Add what follows the figure: the noun that it counts, its whole, or a qualifier."""
    after = setting.after
    if setting.unit is None and _DURATION.match(after):
        return named
    if setting.before_figure and after.strip() == "less":  # in "$4 less $3", nothing fell
        return named
    if than := _THAN.match(after):
        direction: Direction = "up" if than[1].lower() in ("higher", "more", "above") else "down"
        if previous and not named.line:
            named = replace(named, line=previous.line, link="same")
        return replace(named, kind="change", direction=direction, ahead=than.end())
    # "Sales were affected by $6 million due to prices" gives a cause, and not the change in sales.
    if (cause := _BECAUSE.match(after)) and named.kind == "change" and not named.direction:
        phrase = phrase_after(after[cause.end() :], before_figure=setting.before_figure)
        line, ahead = f"{named.line} due to{phrase}", cause.end() + len(phrase)
        return replace(named, line=line, component=True, ahead=ahead)
    return _with_phrase(named, setting, previous)


def _with_phrase(named: Naming, setting: Setting, previous: Naming | None) -> Naming:
    after = setting.after
    listing = _RESPECTIVELY.match(after) or (named.kind is None and _TIME_FIRST.match(after))
    skipped = listing.end() if listing else 0
    after = after[skipped:]
    phrase = phrase_after(after, before_figure=setting.before_figure)
    words = as_line(phrase)
    if not words:
        return named
    named = replace(named, ahead=skipped + len(phrase))
    if setting.unit == "percent" and phrase.startswith(" of ") and named.kind != "change":
        return replace(named, kind="share", whole=words)
    is_noun = bool(_NOUN.match(after))
    if is_noun and (change := _as_change(Naming(line=words), "")).kind:
        line = change.line or named.line or (previous.line if previous else "")
        link: Link = "same" if previous and not change.line and not named.component else "new"
        return replace(named, line=line, kind="change", direction=change.direction, link=link)
    listed = named.link == "list" and previous is not None and bool(previous.ahead)
    if listed and named.stem and _QUALIFIER.match(after):
        return replace(named, line=f"{named.stem}{phrase}", link="new")
    is_counted = is_noun and setting.unit in (None, "count")
    if not (named.kind and named.line) or listed or (is_counted and named.link == "new"):
        verb = "" if listed or _ARTICLE.search(setting.before) else named.line
        if setting.unit is None and (supplies := _SUPPLIES.search(setting.before)):
            verb = supplies[0].lower()
        rate = setting.unit == "percent" and not (named.kind or _ARTICLE.search(setting.before))
        kind = None if rate else named.kind if named.kind == "change" and not listed else "level"
        link = named.link if named.link in ("list", "range") and not listed else "new"
        return replace(named, line=f"{words} {verb}".strip(), kind=kind, link=link)
    is_new = words.lower() not in named.line.lower()
    if is_new and _QUALIFIER.match(after) and not (named.direction and after.startswith(" from")):
        return replace(named, line=f"{named.line}{phrase}".strip(), stem=named.line)
    return named if is_noun and setting.unit is None else replace(named, ahead=0)


def direction_of(words: str) -> Direction | None:
    """Which way the words say that something moved; None if they say neither, or both."""
    up, down = bool(_UP.search(words)), bool(_DOWN.search(words))
    return None if up == down else "up" if up else "down"
