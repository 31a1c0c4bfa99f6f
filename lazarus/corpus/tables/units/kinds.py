"""What kind of quantity each figure is: money, a percentage, a count of shares, and so on."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from lazarus.corpus.tables.aspects.names import is_line
from lazarus.corpus.tables.layout.columns import PanelColumn
from lazarus.corpus.tables.layout.drafts import Draft
from lazarus.corpus.tables.layout.labels import Label
from lazarus.corpus.tables.layout.totals import is_total
from lazarus.corpus.tables.periods.headings import read_wording, undated
from lazarus.corpus.tables.units.cues import NO_CUES, cues
from lazarus.corpus.tables.units.printed_figure import PrintedFigure
from lazarus.corpus.tables.units.scale import Scale, excepted_lines, read_scale
from lazarus.corpus.tables.vocabulary import words
from lazarus.values.facts import Statement

#: "things" are counted one by one; "volumes", such as subscribers, in the table's scale. A "price"
#: is for one of something other than a share, such as a room, and so has no scale.
Kind = Literal[
    "money", "per_share", "price", "shares", "things", "volumes", "percent", "ratio", "days",
    "years",
]  # fmt: skip
_OWN_MARK: dict[str | None, Kind] = {
    "percent": "percent", "ratio": "ratio", "days": "days", "count": "things",
}  # fmt: skip
_COLUMN_KINDS: tuple[Kind, ...] = (
    "percent", "years", "days", "per_share", "price", "money", "shares",
)  # fmt: skip
#: A figure with no sign of its own is not a percentage from here up.
_NO_PERCENTAGE = 10_000
#: So many rows of counts may come before a table's first amount.
_MOST_COUNTS = 6
_CHANGE, _DILUTION = words("columns")["change"], words("rows")["dilution"]
#: Its last line alone, "to Sales", would be taken for money.
_SHARE_OF = re.compile(r"(?:%|\bpercent(?:age)?) (?:to|of) (?:net |total )*[a-z]+$", re.IGNORECASE)


#: It goes on to speak of "compensation plans", which would be taken for money.
_NUMBER_OF_SECURITIES = re.compile(
    r"(?:\(?[a-c]\)? )?number (?:of securities|outstanding|exercisable)\b", re.IGNORECASE
)
_PLURAL = re.compile(r"\b[a-z]{3,}[^su]s\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Kinds:
    """What a table as a whole says of the kinds of its figures."""

    labels: Mapping[int, Label]
    statement: Statement | None
    #: The rows in which some figure has a currency sign.
    signed_rows: frozenset[int]
    #: How many decimals most of its figures have.
    decimals: int
    #: Whether it has a scale for money, and what the note excepts from it.
    scaled: bool
    excepts: Literal["", "shares", "others"]
    excepted_lines: tuple[str, ...]
    #: Whether shares have a column to themselves, so that the others hold none.
    share_column: bool
    #: Whether its words speak of shares, so that a price in it is a share's.
    about_shares: bool
    #: Whether the words around it say that its amounts are per store, per ton or the like.
    per_thing: bool
    #: Whether they say that its amounts are per share, and its figures have cents.
    per_share: bool
    #: The labels of the rows that count something, in a table of money.
    counting: frozenset[str]
    #: The kind of a figure that nothing nearer explains.
    usual: Kind

    @classmethod
    def of(cls, draft: Draft, scale: Scale) -> "Kinds":
        figures = [(row, v.figure) for column in draft.columns for row, v in column.values.items()]
        plain = [f for _, f in figures if not f.is_dash and f.unit not in _OWN_MARK]
        places = Counter(figure.decimals for figure in plain if abs(figure.number) >= 30)
        places = places or Counter(figure.decimals for figure in plain)
        decimals = places.most_common(1)[0][0] if places else 0
        signed_rows = frozenset(row for row, figure in figures if figure.currency)
        note = scale.note.lower()
        noted = scale.money or any(read_scale(heading).money for heading in draft.headings)
        around = (*draft.corner, draft.lead, draft.heading)
        texts = (*around, *draft.headings, *(item.text for item in draft.items))
        return cls(
            draft.labels,
            draft.statement,
            signed_rows,
            decimals=decimals,
            scaled=(scale.money or 1) > 1,
            excepts="shares" if "share" in note else "others" if "except" in note else "",
            excepted_lines=excepted_lines(scale.note),
            share_column=any(_column_kind(column) == "shares" for column in draft.columns),
            about_shares=any("about_shares" in cues(text) for text in texts),
            per_thing=(not noted or decimals >= 2)
            and any("per_thing" in cues(text) for text in around),
            per_share=decimals >= 2 and any("per_share" in cues(text) for text in around),
            counting=_counting(draft, signed_rows),
            usual=_usual(draft, [figure for _, figure in figures], scale),
        )

    def of_columns(self, columns: Sequence[PanelColumn]) -> list[dict[int, Kind]]:
        """For each column, the kind of each of its figures, by its line."""
        found = list(map(self._of_column, columns))
        peers = defaultdict(list)
        for column, kinds in zip(columns, found, strict=True):
            peers[undated(column.heading), _column_kind(column)].append((column, kinds))
        for group in peers.values():
            # Some filers print a row's "%" in its first year alone.
            first = group[0][1]
            for column, kinds in group[1:] if read_wording(group[0][0].heading).years else ():
                for row, (figure, *_) in column.values.items():
                    if (
                        first.get(row) == "percent"
                        and not figure.unit
                        and abs(figure.number) < 1000
                    ):
                        kinds[row] = "percent"
        return found

    def _of_column(self, column: PanelColumn) -> dict[int, Kind]:
        heading = _column_kind(column)
        percentages = set(_percent_runs(column, self.labels, self.signed_rows, self.decimals))
        found: dict[int, Kind] = {}
        above: Kind = self.usual
        for row in sorted(column.values):
            figure = column.values[row].figure
            kind = _OWN_MARK.get(figure.unit) or self._by_column(figure, row, heading)
            kind = kind or self._by_row(figure, row, above)
            if kind is None and row in percentages:
                kind = "percent"
            found[row] = above = kind or self._plain(figure, row, headed="$" in column.heading)
        return found

    def _by_column(self, figure: PrintedFigure, row: int, heading: Kind | None) -> Kind | None:
        if heading == "money" or (heading == "percent" and abs(figure.number) >= _NO_PERCENTAGE):
            return None
        if heading in ("per_share", "price"):
            if self.scaled and figure.decimals < 2 and abs(figure.number) > 5000:
                return None
            return "per_share" if heading == "per_share" or self.about_shares else None
        return None if figure.currency else heading

    def _by_row(self, figure: PrintedFigure, row: int, above: Kind) -> Kind | None:
        label = self.labels[row]
        own = cues(label.text)
        parents = [cues(text) for text in reversed(label.parents[-2:])]
        if self._is_per_share(figure, own, parents):
            return "per_share"
        parent = parents[0] if parents else NO_CUES
        if row in self.signed_rows and not self.statement and "per_thing" in own:
            return "price" if figure.currency and (figure.decimals >= 2 or self.excepts) else None
        if row in self.signed_rows or self.statement in ("balance", "cash_flow"):
            return None
        if self._counts_shares(own, parent):
            return "shares"
        follows_shares = above == "shares" or (above == "per_share" and not figure.is_dash)
        is_alone = 2 * len(self.signed_rows) > len(self.labels) and "money" not in own
        if ("things" in own or (is_alone and not is_line(label.text))) and read_scale(
            label.text
        ).other:
            return "volumes"  # "Employees (in thousands)"
        if follows_shares and _DILUTION.fullmatch(label.text) and figure.decimals < 2:
            return "shares"
        return (
            _other_kind(figure, own, inherited=False)
            or _other_kind(figure, parent - _unless_money(own), inherited=True)
            or ("volumes" if label.text in self.counting and not figure.decimals else None)
        )

    def _is_per_share(
        self, figure: PrintedFigure, own: frozenset[str], parents: Sequence[frozenset[str]]
    ) -> bool:
        each = {"per_share", "price", "quoted"} if self.about_shares else {"per_share"}
        nearest = next((c for c in (own, *parents) if c & {"shares", *each}), NO_CUES)
        if not nearest & each or "percent" in own:
            return False
        if figure.decimals >= 2 or ("price" in own and abs(figure.number) < 5000):
            return True
        return (figure.is_dash and self.statement != "equity") or not self.scaled

    def _counts_shares(self, own: frozenset[str], parent: frozenset[str]) -> bool:
        if self.share_column:
            return False
        moves = "share_moves" in own and self.statement != "equity"
        return moves or "shares" in own or ("shares" in parent and "earnings" not in own)

    def _plain(self, figure: PrintedFigure, row: int, *, headed: bool) -> Kind:
        """Cents among whole millions are no amount in millions. `headed` is by a dollar sign."""
        if figure.decimals >= 2 > self.decimals and self.scaled and not figure.scale:
            signed = figure.currency or row in self.signed_rows
            if signed or self.statement == "income" or self.usual == "money":
                return self._with_cents(row, signed=bool(signed))
        if figure.currency or headed or self.usual == "money":
            if self.per_share and (figure.decimals >= 2 or figure.is_dash) and not self.statement:
                return "per_share"
            if self._is_excepted(row):
                return "price" if row in self.signed_rows else "things"
            return "price" if self.per_thing else "money"
        return self.usual

    def _is_excepted(self, row: int) -> bool:
        label = self.labels[row]
        texts = (text.lower() for text in (label.text, *label.parents[-1:]) if self.excepted_lines)
        if self.statement or (row not in self.signed_rows and "money" in cues(label.text)):
            return False
        return any(line in t for t in texts for line in self.excepted_lines)

    def _with_cents(self, row: int, *, signed: bool) -> Kind:
        if self.statement:
            return "per_share"
        if not signed:
            return "per_share" if self.excepts == "shares" else "ratio"
        label = self.labels[row]
        if any("per_thing" in cues(text) for text in (label.text, *label.parents[-1:])):
            return "price"
        return "per_share" if self.about_shares or self.excepts == "shares" else "price"


def _counting(draft: Draft, signed_rows: frozenset[int]) -> frozenset[str]:
    """The first amount in a table has the currency sign, so the rows before it hold none."""
    if draft.statement or not signed_rows or not draft.has_header:
        return frozenset()
    first = min(signed_rows)
    before = [label for row, label in draft.labels.items() if row < first]
    texts = [text for label in before for text in (label.text, *label.parents)]
    adds_up = is_total(draft.labels[first].text) or len(signed_rows) < 2
    if adds_up or len(before) > _MOST_COUNTS or any("money" in cues(text) for text in texts):
        return frozenset()
    # Where most rows have the sign, even "Backlog" is a count if it recurs and never has one.
    unsigned = Counter(label.text for row, label in draft.labels.items() if row not in signed_rows)
    recurring = {text for text, times in unsigned.items() if times > 1}
    recurring -= {draft.labels[row].text for row in signed_rows}
    is_strict = len(signed_rows) > unsigned.total()
    names = (label.text for label in before)
    return frozenset(
        name for name in names if not is_line(name) or (is_strict and name in recurring)
    )


def _unless_money(own: frozenset[str]) -> frozenset[str]:
    """The cues of a heading that do not reach a row which names money."""
    return frozenset({"years", "days", "things", "volumes", "rate"} if "money" in own else ())


def _other_kind(figure: PrintedFigure, found: frozenset[str], *, inherited: bool) -> Kind | None:
    small = abs(figure.number) < 200 and (figure.decimals > 0 or figure.is_dash)
    if found & {"percent", "percent_ratio"} and abs(figure.number) < 1000:
        return "percent"
    if "rate" in found and (small or (abs(figure.number) < 100 and not inherited)):
        return "percent"
    counted: tuple[Kind, ...] = ("years", "days", "things")
    if kind := next((kind for kind in counted if kind in found), None):
        return kind
    named = not inherited and "money" not in found and abs(figure.number) < 200
    if "ratio" in found and (small or named):
        return "ratio"
    return "volumes" if "volumes" in found and "money" not in found else None


def _column_kind(column: PanelColumn) -> Kind | None:
    """By its lowest heading that says, since "Amount" and "%" may share one above them."""
    if _SHARE_OF.search(column.heading) and not cues(column.tiers[-1]) & {"shares", "things"}:
        return "percent"
    if _NUMBER_OF_SECURITIES.match(column.heading):
        return "shares"
    marks = {value.figure.unit for value in column.values.values()} - {None}
    in_percent = "percent" in cues(column.heading) and marks == {"percent"}
    for text in (*column.tiers[-1:], column.heading):
        found = set(cues(text))
        if "rate" in found or (marks == {"percent"} and _CHANGE.search(text)):
            found.add("percent")
        if "share_column" in found:
            found.add("shares")
        if "price" in cues(column.heading) or "quoted" in found:
            found.add("price")
        if "ratio" in found and marks == {"percent"}:
            found.add("percent")
        others: tuple[Kind, ...] = ("things", "volumes", "ratio")
        for kind in (*_COLUMN_KINDS, *others):
            if kind in found and not (in_percent and kind in ("money", "things", "volumes")):
                return kind
    return None


def _usual(draft: Draft, figures: Sequence[PrintedFigure], scale: Scale) -> Kind:
    if draft.statement or any(figure.currency for figure in figures):
        return "money"
    # A column of growth rates says nothing of those beside it.
    levels = [column for column in draft.columns if not _CHANGE.search(column.heading)]
    units = {value.figure.unit for c in levels or draft.columns for value in c.values.values()}
    if "percent" in units and all(abs(figure.number) < 200 for figure in figures):
        return "percent"
    notes = (scale, *(read_scale(column.heading) for column in draft.columns))
    if any(note.currency and note.money for note in notes):
        return "money"
    around = cues(" ".join(draft.corner)) | cues(draft.lead) | cues(draft.heading)
    if around & {"shares", "share_column"} or (scale.shares and not scale.money):
        return "shares"
    is_counted = around & {"things", "volumes"} or ("money" not in around and _lists_things(draft))
    return "money" if scale.money and not is_counted else "volumes"


def _lists_things(draft: Draft) -> bool:
    """Whether each row names things, as "Seats served" does, and no word speaks of money."""
    labels = draft.labels.values()
    texts = (*draft.headings, *(text for label in labels for text in (label.text, *label.parents)))
    are_things = all(_PLURAL.search(label.text) and not is_line(label.text) for label in labels)
    return are_things and draft.has_header and not any("money" in cues(text) for text in texts)


def _percent_runs(
    column: PanelColumn, labels: Mapping[int, Label], signed_rows: frozenset[int], decimals: int
) -> Iterator[int]:
    """The bare figures after a percentage: a block of them has the sign on its first alone."""
    lead: PrintedFigure | None = None
    before: Label | None = None
    rows = sorted(column.values)
    only_percents = not any(column.values[row].figure.currency for row in rows)
    for row in rows:
        figure, label = column.values[row].figure, labels[row]
        opens = before is None or label.parents != before.parents
        if figure.unit == "percent":
            tells = opens or lead is not None or only_percents or figure.decimals != decimals
            lead = figure if tells else None
        elif lead and _is_like(figure, lead) and (only_percents or row not in signed_rows):
            yield row
        else:
            lead = None
        before = label


def _is_like(figure: PrintedFigure, lead: PrintedFigure) -> bool:
    if figure.unit:
        return False
    same_form = figure.decimals == lead.decimals or lead.is_dash
    return figure.is_dash or (same_form and abs(figure.number) < 1000)
