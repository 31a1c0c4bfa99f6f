"""How plainly a family of figures is divided by segment, by region or by product."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lazarus.analyst.tables.printed.families import Family
from lazarus.text.stems import stems

_CUES = {
    "segment": re.compile(r"segment|lines? of business|business units?|\bdivisions?\b", re.I),
    "region": re.compile(r"geograph|region|countr", re.IGNORECASE),
    "product": re.compile(
        r"product|categor|offering|disaggregat"
        r"|\bby (?:\w+ ){0,2}(?:type|market|source|platform|class)",
        re.IGNORECASE,
    ),
}
_LIST_OF_SEGMENTS = re.compile(r"segments\W(?:[^.\n]{0,40}(?::|\bare\b|[–—]))?[^.\n]{0,200}")
#: What a line is made of, as inventory is of raw materials and finished goods.
COMPONENTS = "component"
_ANY_AXIS = frozenset(stems("line item stream source type kind nature component activity major"))
_ANY_SORT = frozenset(
    stems("reportable reporting reported operating business geographic product service main end")
)
#: A family that scores less is not of that kind.
PLAIN = 2.0
#: Segments are what a company reports several lines for, and not revenue alone.
_LINES_OF_A_SEGMENT = 3


@dataclass(frozen=True)
class Axis:
    """What the asker wants a line divided by."""

    #: "segment", "region", "product", `COMPONENTS`, or "" where the question says none of these.
    kind: str = ""
    #: The asker's own words for it, such as "end market".
    words: str = ""
    #: The parts that the asker lists.
    members: str = ""

    def __str__(self) -> str:
        return self.words or self.kind

    def names(self, family: Family) -> bool:
        """Whether the members are called by the axis, as "Retail channels" is by "channel"."""
        return any(set(stems(self.words)[-1:]) <= set(stems(name)) for name in family.names)

    def doubts(self, family: Family, kind: str) -> Iterator[str]:
        """What the asker said of the parts, and the family of this `kind` does not bear out."""
        if (
            self.words
            and not self.kind
            and kind in ("segment", "region")
            and not self.names(family)
        ):
            yield f"the parts may be {kind}s, and not what was asked for"
        listed = set(stems(self.members)) if self.kind != "region" else set()
        if listed and not any(listed & set(stems(part.name)) for part in family.parts):
            yield "the table has none of the parts that the question lists"
        *words, _ = self.words.split() or [""]
        near = set(stems(" ".join((family.context, *family.names)))) | _ANY_AXIS | _ANY_SORT
        if unsaid := " ".join(word for word in words if not set(stems(word)) <= near):
            yield f"the table does not say that its parts are {unsaid} {kind or 'part'}s"

    @property
    def is_any(self) -> bool:
        """Whether its words ask only for the lines that the filing divides a figure into."""
        return not self.kind and bool(self.words) and set(stems(self.words)) <= _ANY_AXIS

    def fit(self, family: Family, others: Sequence[Family]) -> float:
        """`others` are all of the filing's families for the period."""
        listed = set(stems(self.members))
        has_them = sum(not listed.isdisjoint(stems(part.name)) for part in family.parts)
        return self._fit_by_words(family, others) + 2 * has_them / len(family.parts) * (
            has_them > 1
        )

    def _fit_by_words(self, family: Family, others: Sequence[Family]) -> float:
        asked = set(stems(self.words))
        said = len(asked & set(stems(family.context))) / len(asked) if asked else 0
        fits = {kind: _fit(kind, family, others) for kind in _CUES}
        # Of two that fit alike, the finer tells more.
        detail = min(len(family.names), 12) / 40 + family.is_exact / 8
        if self.kind == COMPONENTS:
            return PLAIN + 1 - max(fits["segment"], fits["region"]) / 5 + detail
        if self.kind:
            return fits[self.kind] + said * (fits[self.kind] > 0) + detail
        if self.is_any:
            is_other = max(fits["segment"], fits["region"]) >= PLAIN
            return PLAIN + said + family.is_on_statement + (not is_other) / 2 + detail
        if asked:
            # A table of platforms by segment has the asked word over both of its axes.
            other = 0 if self.names(family) else min(max(fits["segment"], fits["region"]), 3) / 4
            return (3 - other + detail) * (said == 1 or self.names(family))
        return PLAIN + max(fits["segment"] + 1, fits["product"], fits["region"] - 1) / 2 + detail


def kind_of(family: Family, others: Sequence[Family]) -> str:
    """ "" where it is plainly none of the three."""
    fit, kind = max((_fit(kind, family, others), kind) for kind in _CUES)
    return kind if fit >= PLAIN else ""


def _fit(kind: str, family: Family, others: Sequence[Family]) -> float:
    cued = {each for each, cue in _CUES.items() if cue.search(family.context)}
    is_places = family.geographic >= 0.6
    if kind == "region":
        return (1.5 + family.geographic + ("region" in cued) / 2) if is_places else 0
    alike = (one for one in others if one.likeness(family) >= 0.6 and _is_in_segments(one))
    lines = min(len({one.parts[0].fact.cell.amount for one in alike}), _LINES_OF_A_SEGMENT + 1)
    if kind == "segment":
        is_alone = cued == {"segment"}
        return (
            ("segment" in cued)
            + is_alone / 2
            + 0.6 * lines
            - (lines < 2 and bool(cued - {"segment"}))
        )
    if is_places:
        return 0
    return 1 + 1.5 * ("product" in cued) + (lines < 2) - family.is_on_statement / 4


def are_called_segments(family: Family, text: str) -> bool:
    """Whether the filing's `text` has each member before "segment", or in a list of segments."""
    names = [re.escape(part.name) for part in family.parts if part.is_member]
    lists = " ".join(_LIST_OF_SEGMENTS.findall(text))
    return all(re.search(name, lists) or re.search(f"{name} [Ss]egment", text) for name in names)


def _is_in_segments(family: Family) -> bool:
    return bool(_CUES["segment"].search(f"{family.context} {family.parts[0].fact.table.section}"))
