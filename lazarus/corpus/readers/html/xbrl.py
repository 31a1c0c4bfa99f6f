"""What inline XBRL says of a filing and of its figures.

The HTML parser keeps each prefix as part of the name, and puts names in lower case.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from lxml import etree

from lazarus.corpus.tables import Tagged
from lazarus.corpus.tables.periods.headings import months_in
from lazarus.text.spelt_numbers import SPELT
from lazarus.values.filing import Identity

FIGURE_TAG = "ix:nonfraction"
_WORDS = SPELT | {"no": 0}
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z\d])(?=[A-Z][a-z])")


class _Context(NamedTuple):
    end: date
    months: int
    #: Each axis, with the segment, product or class on it that narrows the whole company down.
    members: tuple[tuple[str, str], ...]


class Tags:
    def __init__(self, roots: Iterable[etree._Element]) -> None:
        self._contexts: dict[str | None, _Context] = {}
        self._units: dict[str | None, str] = {}
        self._cover: dict[str, list[etree._Element]] = defaultdict(list)
        for root in roots:
            for resources in root.iter("ix:resources"):
                self._contexts |= {
                    element.get("id"): context
                    for element in _named(resources, "context")
                    if (context := _context(element))
                }
                self._units |= {e.get("id"): _unit(e) for e in _named(resources, "unit")}
            for element in root.iter("ix:nonnumeric"):
                self._cover[element.get("name", "")].append(element)

    def figure(self, element: etree._Element) -> tuple[Tagged, Decimal] | None:
        """A figure's tag, and its signed number before any scale. None if either is unsound."""
        context = self._contexts.get(element.get("contextref"))
        unit = self._units.get(element.get("unitref"))
        power, number = element.get("scale", "0"), _number(element)
        if not context or not unit or number is None or not re.fullmatch(r"-2|1?\d", power):
            return None
        if power == "-2":
            if unit != "ratio":
                return None
            unit, power = "percent", "0"
        concept = element.get("name", "")
        # A segment's revenue has the tag of the company's, and must never be taken for it.
        end, months, members = context
        concept += f" [{'; '.join(member for _, member in members)}]" if members else ""
        number = -number if element.get("sign") == "-" else number
        return Tagged(concept, 10 ** int(power), unit, end, months, number, members), number

    def identity(self) -> Identity:
        def first(name: str, pattern: str = ".+") -> str | None:
            texts = map(_text, self._on_cover(name))
            return next((text for text in texts if re.fullmatch(pattern, text)), None)

        dated = (self._context_of(e) for e in self._on_cover("DocumentPeriodEndDate"))
        cik = first("EntityCentralIndexKey", r"\d{1,10}")
        year = first("DocumentFiscalYearFocus", r"\d{4}")
        quarter = first("DocumentFiscalPeriodFocus", "Q[123]")
        former = first("EntityInformationFormerLegalOrRegisteredName")
        return Identity(
            company=first("EntityRegistrantName"),
            aliases=(former,) if former else (),
            ticker=first("TradingSymbol", r"[A-Z]{1,5}(?:[.-][A-Z])?"),
            cik=int(cik) if cik else None,
            form=first("DocumentType"),
            period_end=next((context.end for context in dated if context), None),
            fiscal_year=int(year) if year else None,
            fiscal_quarter=int(quarter[1]) if quarter else None,
        )

    def _on_cover(self, name: str) -> list[etree._Element]:
        """The parent's first, where its subsidiaries file with it."""

        def is_narrowed(element: etree._Element) -> bool:
            context = self._context_of(element)
            return bool(context and context.members)

        return sorted(self._cover[f"dei:{name}"], key=is_narrowed)

    def _context_of(self, element: etree._Element) -> _Context | None:
        return self._contexts.get(element.get("contextref"))


def in_words(name: str) -> str:
    """Such as "Operating Lease Cost" for "us-gaap:OperatingLeaseCost"."""
    return _WORD_START.sub(" ", name.rpartition(":")[2].removesuffix("Member"))


def _named(parent: etree._Element, *names: str) -> Iterator[etree._Element]:
    """Filers choose their own prefixes for these."""
    return (e for e in parent.iter(etree.Element) if e.tag.rpartition(":")[2] in names)


def _text(element: etree._Element) -> str:
    return " ".join("".join(map(str, element.itertext())).split())


def _context(element: etree._Element) -> _Context | None:
    printed = [_text(day)[:10] for day in _named(element, "startdate", "enddate", "instant")]
    try:
        *start, end = map(date.fromisoformat, printed)
    except ValueError:
        return None
    members = (
        (in_words(e.get("dimension", "")), in_words(_text(e)))
        for e in _named(element, "explicitmember", "typedmember")
    )
    return _Context(end, months_in((end - start[0]).days + 1) if start else 0, tuple(members))


def _unit(element: etree._Element) -> str:
    top, *under = [_text(measure).lower() for measure in _named(element, "measure")] or [""]
    prefix, _, name = top.rpartition(":")
    if prefix == "iso4217":
        return f"{name}_per_share" if under and under[0].endswith("shares") else name
    return "ratio" if name == "pure" else "count"


def _number(element: etree._Element) -> Decimal | None:
    text, style = _text(element).lower(), element.get("format", "").replace("-", "")
    if text and ("zero" in style or "numdash" in style or text in ("none", "nil", "zero")):
        return Decimal(0)
    if text in _WORDS:
        return Decimal(_WORDS[text])
    if "commadecimal" in style:
        text = text.replace(".", "").replace(",", ".")
    try:
        number = Decimal(re.sub(r"[ ,]", "", text))
    except InvalidOperation:
        return None
    return number if number.is_finite() and len(text) < 30 and "e" not in text else None
