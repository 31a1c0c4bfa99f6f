"""Whose figures a table holds, when they are not the consolidated registrant's as reported."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from lazarus.corpus.identity.names import entity_key
from lazarus.corpus.tables.layout.captions import is_company
from lazarus.corpus.tables.layout.columns import PanelColumn
from lazarus.corpus.tables.layout.drafts import Draft
from lazarus.corpus.tables.periods.headings import is_only_time, read_wording
from lazarus.corpus.tables.units.scale import read_scale
from lazarus.corpus.tables.vocabulary import words
from lazarus.values.filing import Identity

_ENTITIES, _COMPANY, _COLUMNS = map(words, ("entities", "company", "columns"))
_PARENT_ROW = words("rows")["of_parent"]
_AND_SUBSIDIARIES = re.compile(r",? (?:and|&) (?:its |consolidated )*subsidiar.*", re.IGNORECASE)
_TITLE_AFTER = re.compile(
    r"(?<=.{8})[\s–—-]*(?:unaudited )?(?:condensed )?consolidated (?:statements?|balance).*",
    re.IGNORECASE,
)
#: These run on for pages under one title.
_WHOLE_NOTES = ("parent only", "guarantor")


def basis_of(draft: Draft, section: str) -> str:
    """ "pro forma", "parent only", "guarantor" or "investee", if the words around it say so."""
    caption = draft.caption
    nearby = " | ".join((*draft.corner, *caption.headlines, draft.lead, draft.heading))
    for name, pattern in _ENTITIES.items():
        if pattern.search(nearby) or all(map(pattern.search, draft.headings)):
            return name
    if any(map(_ENTITIES["guarantor"].search, draft.headings)):
        return "guarantor"
    is_consolidated = any("consolidated" in line.lower() for line in caption.headlines[:2])
    if not is_consolidated and any(_PARENT_ROW.search(item.text) for item in draft.items[:12]):
        return "parent only"
    note = section.rpartition(">")[2]
    for name in _WHOLE_NOTES:
        if draft.leads_page and _ENTITIES[name].search(note):
            return name
    return draft.continues.entity if draft.continues else ""


def names_over(draft: Draft) -> list[str]:
    """The companies that are named above a table, on lines of their own or before its title."""
    names = (_TITLE_AFTER.sub("", line) for line in draft.caption.headlines)
    return [name for name in names if is_company(name)]


def _core(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", _COMPANY["filler"].sub("", name.lower()))


def co_registrant(text: str, identity: Identity) -> str:
    """The other registrant of a combined report that a line names and no more, or ""."""
    key = entity_key(_AND_SUBSIDIARIES.sub("", text)) if identity.co_registrants else ""
    return next((name for name in identity.co_registrants if entity_key(name) == key), "")


def named_co_registrant(draft: Draft, identity: Identity) -> str:
    """The co-registrant whose name heads a table, or that its lead or its tags alone name."""
    if not identity.co_registrants:
        return ""
    for line in (*draft.corner, *draft.caption.headlines):
        if name := co_registrant(line, identity):
            return name
    tags = [v.entry.tagged for column in draft.columns for v in column.values.values()]
    tagged = {
        next(filter(None, (co_registrant(member, identity) for _, member in members)), "")
        for members in {tag.members for tag in tags if tag}
    }
    if tagged:
        return tagged.pop() if len(tagged) == 1 else ""
    lead = entity_key(draft.caption.sentence)
    named = [name for name in identity.co_registrants if entity_key(name) in lead]
    rest = lead.replace(entity_key(named[0]), "") if named else ""
    return named[0] if len(named) == 1 and entity_key(identity.company or "") not in rest else ""


def is_on_cover(name: str, identity: Identity) -> bool:
    """Whether it is the registrant's full name. A subsidiary may bear the short one."""
    return _core(name) == _core(identity.company or "")


def is_registrant(name: str, identity: Identity) -> bool:
    if co_registrant(name, identity):
        return False
    return any(_core(name) == _core(own) for own in (identity.company, *identity.aliases) if own)


def other_company(draft: Draft, statements: Sequence[Draft], identity: Identity) -> str:
    """The name over a statement, if it is not the registrant's.

    Where no statement bears the name on the cover, the first one is taken for the registrant's.
    """
    names = names_over(draft)
    if not names or any(is_registrant(name, identity) for name in names):
        return ""
    every = [name for statement in statements for name in names_over(statement)]
    if any(is_registrant(name, identity) for name in every):
        return _AND_SUBSIDIARIES.sub("", names[0])
    first = names_over(statements[0])
    return names[0] if first and _core(names[0]) not in map(_core, first) else ""


def side_by_side(draft: Draft, identity: Identity) -> Iterator[Draft]:
    """The draft, parted where some of its columns are pro forma or another company's."""
    owners = [_owner(column) for column in draft.columns]
    own = next((name for name in owners if _is_own(name, identity)), owners[0])
    years = [read_wording(heading).years for heading in draft.headings]
    repeats = len(set(years)) < len(years) and len(set(owners)) > 1
    compares = repeats and draft.statement not in (None, "equity") and all(owners)
    entities = [
        "pro forma"
        if _ENTITIES["pro forma"].search(heading)
        else co_registrant(owner, identity) or owner * (compares and owner != own)
        for heading, owner in zip(draft.headings, owners, strict=True)
    ]
    if draft.entity or not any(entities):
        yield draft
        return
    ranked = sorted(zip(entities, draft.columns, strict=True), key=lambda pair: pair[0])
    for entity, pairs in groupby(ranked, lambda pair: pair[0]):
        columns = [column for _, column in pairs]
        statement = None if entity == "pro forma" else draft.statement
        yield replace(draft, columns=columns, entity=entity, statement=statement)


def _owner(column: PanelColumn) -> str:
    """What a column's heading says besides its period and its unit."""
    return " ".join(
        tier
        for tier in column.tiers
        if not _COLUMNS["era"].search(tier)
        if not (is_only_time(tier) or _COLUMNS["measure"].search(tier) or read_scale(tier).note)
    )


def _is_own(name: str, identity: Identity) -> bool:
    return bool(_COLUMNS["whole"].search(name)) or is_registrant(name, identity)
