"""The scale of "$218" in a filing that says once, for all of its text, "amounts in millions"."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from lazarus.finance.quantities import currency_of
from lazarus.finance.scales import SCALE_NAMES, SCALES
from lazarus.values.facts import Fact
from lazarus.values.filing import Page

#: A running line, a line under the title of the notes, or a sentence about all amounts.
_NOTE = re.compile(
    r"(?:^\(?(?:(?:all |dollar )*amounts|dollars|\$)(?: are)?|\ball "
    r"(?:dollar )?amounts\b[^.\n]{0,60}"
    r"|financial statements[^\n]{0,30}\n+(?:\(unaudited\)\n+)?\(?[^\n]{0,25}?) ?\bin (thousand"
    r"|million)s\b"
    r"[^\n]{0,120}$",
    re.IGNORECASE | re.MULTILINE,
)
_FEWEST, _MANY = 3, 8
_ASSUMED = "the text states no scale, so that of the statements is assumed"


def with_unwritten_scale(facts: Sequence[Fact], pages: Sequence[Page], usual: int) -> list[Fact]:
    """Only in an item whose sentences mostly write no scale.

    With no such note, one that hardly ever writes any takes the statements', `usual`, in doubt.
    """
    bare = Counter(item_of(fact) for fact in facts if _is_bare(fact))
    written = Counter(item_of(fact) for fact in facts if fact.cell.scale > 1)
    items = {item for item, count in bare.items() if count >= max(_FEWEST, written[item])}
    said: dict[str, set[str]] = {item: set() for item in items}
    for page in pages:
        if _item(page.section) in items:
            said[_item(page.section)].update(word.lower() for word in _NOTE.findall(page.text))
    scales = {item: SCALES[words.pop()] for item, words in said.items() if len(words) == 1}
    silent = {i for i in items - {*scales} if bare[i] >= max(_MANY, _MANY * written[i] / 2)}

    # A figure that is repeated in an item with too few to tell has the scale that it has elsewhere.
    scaling = {item: (scale, "") for item, scale in scales.items()}
    scaling |= dict.fromkeys(silent, (usual, _ASSUMED))
    repeated = {
        fact.cell.printed: scaling[item]
        for fact in facts
        if (item := item_of(fact)) in scaling and "," in fact.cell.printed
    }

    def scaled(fact: Fact) -> Fact:
        own = scaling.get(item_of(fact))
        return _scaled(fact, *(own or repeated.get(fact.cell.printed, (1, ""))))

    return list(map(scaled, facts))


def item_of(fact: Fact) -> str:
    return _item(fact.table.section)


def _item(section: str) -> str:
    return section.partition(" > ")[0]


def _is_bare(fact: Fact) -> bool:
    """Dollars and cents are a price, and round thousands are written out in full."""
    cell = fact.cell
    is_exact = re.search(r"\.\d{2}|,000\b|,\d{3},\d{3}", cell.printed)
    return cell.scale == 1 and currency_of(cell.unit) == cell.unit and not is_exact


def _scaled(fact: Fact, scale: int, doubt: str = "") -> Fact:
    return at_scale(fact, scale, doubt) if scale > 1 and _is_bare(fact) else fact


def at_scale(fact: Fact, scale: int, doubt: str = "") -> Fact:
    cell = replace(fact.cell, amount=fact.cell.amount / fact.cell.scale * scale, scale=scale)
    note = f"in {SCALE_NAMES[scale]}s" if scale in SCALE_NAMES else ""
    return Fact(fact.sha256, replace(fact.table, cells=(cell,), scale_note=note, doubt=doubt), cell)
