"""The part of a filing that a user names: "1A", "Item 7", "risk factors" or "MD&A"."""

import re
from collections.abc import Callable

from lazarus.analyst.changes.paragraphs import Paragraph
from lazarus.text.stems import stems

Within = Callable[[Paragraph], bool]

_ITEM = re.compile(r"(?:(item|note)\s*)?(\d\d?[a-c]?)\.?", re.IGNORECASE)
_CALLED_A_SECTION = re.compile(
    r"\b(?:in|from|of|to) (?:the|its|their) (?P<name>(?:[a-z&-]+ ){1,3})"
    r"(?:section|(?:foot)?note)\b",
    re.IGNORECASE,
)
#: What people call a section, and the titles that it has. The item on legal proceedings often
#: only points to a note.
_USUAL = tuple(
    (re.compile(rf"\b(?:{called})\b", re.IGNORECASE), re.compile(titles, re.IGNORECASE))
    for called, titles in (
        (r"risk(?:[ -]factors?|s| section| disclosures?)", "Risk Factors"),
        (r"legal(?: proceedings?| matters?)?|litigation|lawsuits?", "Legal|Litigation|Contingenc"),
        (r"md ?& ?a|mda|management['’]?s? discussion(?: and analysis)?", "Discussion and Analysis"),
        (r"business (?:section|description)", r"Item 1\. Business"),
        (r"controls and procedures|internal controls?", "Controls and Procedures"),
    )
)


def usual_section(text: str) -> tuple[tuple[int, int], Within] | None:
    """Where a question names one of the usual sections, and a test for being in it."""
    for called, titles in _USUAL:
        if found := called.search(text):
            return found.span(), _titled(titles)
    return None


def section_in(text: str) -> tuple[tuple[int, int], Within] | None:
    """The same for any section that is called one: "the liquidity section", "its tax note"."""
    found = _CALLED_A_SECTION.search(text)
    if found and not usual_section(found[0]):
        return found.span(), section_named(found["name"])
    return usual_section(text)


def section_named(name: str) -> Within:
    """A test for being in the item, the note or the subheading of that number or those words."""
    name = name.strip()
    if item := _ITEM.fullmatch(name):
        return _titled(re.compile(rf"\b{item[1] or 'Item'} {item[2]}\.", re.IGNORECASE))
    if (usual := usual_section(name)) and usual[0] == (0, len(name)):
        return usual[1]
    words = set(stems(name))
    return lambda one: bool(words) and words <= set(stems(f"{one.section} {one.heading}"))


def _titled(titles: re.Pattern[str]) -> Within:
    return lambda paragraph: bool(titles.search(paragraph.section))
