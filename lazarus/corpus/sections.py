"""A filing's outline: each page as blocks, with the item, note and subheading in force on them."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any, Literal, NamedTuple

from lazarus.values.facts import Table
from lazarus.values.filing import Page

Kind = Literal["heading", "prose", "table"]
#: Pages part the cells of a table's row by two spaces.
CELL_GAP = "  "
_LONGEST_HEADING = 100
_LONGEST_TITLE = 70

_ITEM = re.compile(
    r"(?:part\s+[iv]+\W+)?i\s?t\s?e\s?m\s?s?\s*(\d\.\d\d|\d\s?\d?(?:\s?\(?[a-c]\b\)?)?)"
    r"(?:\.? (?:and|&) \d\d?[a-c]?\b)?[\s.:|–—-]*(.*)",
    re.IGNORECASE,
)
_NOTE = re.compile(
    r"(?:(?P<word>N\s?(?:OTE|ote))\s*(?P<mark>\d\d?|[A-Z]\b)|"
    r"(?P<open>\()?(?P<bare>\d\d?)(?=[.)]|\s\s| [A-Z–—-]))"
    r"[\s.):|–—-]*(?P<title>[A-Z].*|$)"
)
_NOTES = re.compile(
    r"notesto(?:the)?(?:unaudited|condensed|consolidated|combined|interim)*financial"
)
_STATEMENTS = re.compile(
    r"reports?ofindependent(?:registered|auditor|accountant)|indexto(?:consolidated)?financialstat"
    r"|(?:condensed)?consolidated(?:balancesheets?|statements?of(?:income|operations|earnings))"
    r"(?:unaudited)?$"
)
_BACK = re.compile(r"Item (?:9[BC]|1[0-6])|Signatures|Exhibit (?:13|99)")
_SCHEDULE = re.compile(r"(?:SCHEDULE|Schedule) (I{1,3}|IV|V)\b[\s.:–—-]*(?:[A-Z][^.\d]{,90})?")
_EXHIBIT = re.compile(r"(?:EXHIBIT|Exhibit) \(?(\d\d?\d?(?:\.\d+)?)\)?(?:\s?\(?[a-zA-Z]\)?)?")
_PAGE_NUMBER = re.compile(r"\W*(?:page |[a-z]-)?\d{1,3}\W*", re.IGNORECASE)
_ENDS_IN_A_PAGE = re.compile(r"[\s.](?:[A-Z]-)?\d{1,3}$")
#: Set like a subheading, but only gives a table's periods or scale.
_COLUMN_HEADING = re.compile(r"(?i)^\(|\b(?:ended|millions|thousands)\b|^(?:as of |at )?\w+ \d\d,")
_NOT_LETTERS = re.compile(r"[^a-z]+")


class Block(NamedTuple):
    kind: Kind
    lines: tuple[str, ...]
    #: Such as "Item 8. Financial Statements > Note 12. Leases".
    section: str
    #: The latest subheading within the section.
    topic: str


def outline(pages: Sequence[Page], form: str | None) -> dict[int, list[Block]]:
    """The blocks of each page by its number, without running headers and page numbers."""
    running = _running_lines(pages)
    place = _Place(form or "")
    return {page.number: list(_blocks(page, running, place)) for page in pages}


def section_of(blocks: Sequence[Block]) -> str:
    """The section that most of a page belongs to."""
    shares: Counter[str] = Counter()
    for block in blocks:
        shares[block.section] += sum(map(len, block.lines))
    return max(shares, key=shares.__getitem__, default="")


def placed(table: Table, blocks: Sequence[Block]) -> Table:
    """The table under its own section, where its page has several."""
    if len({block.section for block in blocks}) < 2:
        return table
    own = max(blocks, key=lambda block: share_in(table, block))
    return replace(table, section=own.section) if share_in(table, own) else table


def share_in(table: Table, block: Block) -> float:
    """About what share of the table's figures stand in the block, beside their labels."""
    text = "\n".join(block.lines)
    cells = table.cells[:: max(1, len(table.cells) // 6)]
    return sum(c.printed in text and c.label[:12] in text for c in cells) / (len(cells) + 1)


def _letters(line: str) -> str:
    return _NOT_LETTERS.sub("", line.lower())


def _edges(lines: list[str]) -> list[int]:
    filled = [index for index, line in enumerate(lines) if line]
    return filled[:2] + filled[-2:]


def _running_lines(pages: Sequence[Page]) -> set[str]:
    """What stands at the top or the foot of many pages, give or take its numbers."""
    seen: Counter[str] = Counter()
    for page in pages:
        lines = page.text.split("\n")
        seen.update({_letters(lines[index][:200]) for index in _edges(lines)})
    return {line for line, count in seen.items() if line and count > max(4, 0.3 * len(pages))}


def _blocks(page: Page, running: set[str], place: "_Place") -> Iterator[Block]:
    lines = [line.strip() for line in page.text.split("\n")]
    listing = _is_contents(lines)
    for index in _edges(lines):
        line = lines[index]
        if _PAGE_NUMBER.fullmatch(line) or _letters(line[:200]) in running:
            place.in_notes |= bool(_NOTES.search(_letters(line)))
            lines[index] = ""
        elif index < 3 and (exhibit := _EXHIBIT.fullmatch(line)):
            place.enter(f"Exhibit {exhibit[1]}")
        elif index < 6 and place.is_at_the_back and (schedule := _SCHEDULE.fullmatch(line)):
            place.enter(f"Schedule {schedule[1]}")
    for filled, run in groupby(lines, bool):
        if filled:
            yield from _split(list(run), place, listing)


def _is_contents(lines: list[str]) -> bool:
    """Whether the page lists the items or notes, and so does not start them."""
    named = [line for line in lines if line[:4].lower() in ("item", "note")]
    paged = sum(bool(_ENDS_IN_A_PAGE.search(line)) and len(line) > 12 for line in named)
    return paged >= 4 or (len(named) >= 10 and len(named) > 0.4 * sum(map(bool, lines)))


def _split(lines: list[str], place: "_Place", listing: bool) -> Iterator[Block]:
    """The lines between two blank ones, which may hold headings, paragraphs and a table."""
    rows = [index for index, line in enumerate(lines) if CELL_GAP in line.lstrip("•·●▪☒☐ ")]
    table = range(rows[0], rows[-1] + 1) if len(rows) > 1 else range(0)
    held: list[str] = []
    for index, line in enumerate(lines):
        before = place.section, place.topic
        following = lines[index + 1] if index + 1 < len(lines) else ""
        opens = not listing and len(line) < 2 * _LONGEST_HEADING and place.read(line, following)
        if index in table and not opens and (len(line) < 300 or CELL_GAP in line):
            held.append(line)
            continue
        if held:
            yield Block("table", tuple(held), *before)
            held = []
        heading = opens or _is_subheading(line)
        if heading and not opens and not _COLUMN_HEADING.search(line):
            place.topic = line.rstrip(":")
        yield Block("heading" if heading else "prose", (line,), place.section, place.topic)
    if held:
        yield Block("table", tuple(held), place.section, place.topic)


def _is_subheading(line: str) -> bool:
    if len(line) > _LONGEST_HEADING or line[-1] in ".,;" or CELL_GAP in line:
        return False
    words = line.split()
    long_words = [word for word in words if len(word) > 3]
    titled = sum(not word[0].islower() for word in long_words) > 0.7 * len(long_words)
    return (line[0].isupper() or line[0] == "(") and (
        titled or (len(words) < 7 and line[-1] != ":")
    )


@cache
def _items() -> list[dict[str, Any]]:
    source = files(__package__).joinpath("data/sections.toml").read_text(encoding="utf-8")
    items: list[dict[str, Any]] = tomllib.loads(source)["item"]
    return items


class _Place:
    """Where in the filing the reader has got to."""

    def __init__(self, form: str) -> None:
        self._form = {"10-K": "annual", "10-Q": "quarterly"}.get(form[:4], "")
        self._item = self._note = self.topic = self.section = ""
        self._numbered = self.in_notes = False
        self._last_note = 0
        self._note_style: str | None = None

    @property
    def is_at_the_back(self) -> bool:
        return bool(self._last_note) and not self._item.startswith("Exhibit")

    def read(self, line: str, following: str) -> bool:
        """Move on if the line opens an item or a note, and say whether it does."""
        if _ENDS_IN_A_PAGE.search(line) and CELL_GAP in line[10:]:
            return False
        return (
            self._opens_item(line, following)
            or self._opens_note(line, following)
            or (
                CELL_GAP not in line and not line.endswith(".") and self._opens_part(_letters(line))
            )
        )

    def enter(self, item: str, note: str = "") -> None:
        if item != self._item:
            self.in_notes = bool(note)
        self._item, self._note, self.topic = item, note, ""
        self.section = " > ".join(filter(None, (item, note)))

    def _opens_item(self, line: str, following: str) -> bool:
        found = _ITEM.match(line) if line[0] in "IP" else None
        title = found and (found[2] or following)
        if not found or not title or not title.lstrip("[(")[:1].isupper():
            return False
        letters = _letters(title)
        usual = next((i["title"] for i in _items() if letters.startswith(tuple(i["starts"]))), None)
        # A sentence that starts with a cross-reference, such as "Item 1A. Risk Factors lists ...".
        if re.search(r"[”\"]| (?:is|are|of this|above|below|for (?:a|more|further))\b", title):
            return False
        if "." in found[1] and usual == "Financial Statements":
            usual = None
        number = re.sub(r"[\s()]", "", found[1]).upper()
        item = f"Item {number}. {usual or _title(title)}"
        if item != self._item:
            self.enter(item)
        self._numbered = True
        return True

    def _opens_note(self, line: str, following: str) -> bool:
        found = _NOTE.fullmatch(line)
        if not found or not (self.in_notes or (found["word"] and self._in_statements())):
            return False
        mark = found["mark"] or found["bare"]
        number = int(mark) if mark.isdigit() else ord(mark) - ord("A") + 1
        style = "word" if found["word"] else found["open"] or "bare"
        title = found["title"] or (following if found["word"] else "")
        # Footnotes and lists are numbered too, but not in step with the notes, nor as briefly.
        in_step = 0 < number - self._last_note <= (3 if found["word"] else 2)
        brief = _is_subheading(title.rstrip(".") or ".") or (found["word"] and title[:1].isupper())
        if not (in_step and brief and self._note_style in (None, style)):
            return False
        self._last_note, self._note_style = number, style
        self.enter(self._item, f"Note {mark}. {_title(title)}")
        return True

    def _opens_part(self, letters: str) -> bool:
        """Headings with no number. Statements often stand at the back, outside their item."""
        if letters in ("signatures", "signature"):
            self.enter("Signatures")
            return True
        notes = _NOTES.match(letters) and len(letters) < 70
        if notes or _STATEMENTS.match(letters):
            if not self._in_statements() and self._statements_may_start(bool(notes)):
                self.enter(self._usual("Financial Statements"))
            self.in_notes |= bool(notes) and self._in_statements()
            return False
        for item in () if self._numbered and not self._item.startswith("Exhibit 13") else _items():
            if "unnumbered" in item and re.fullmatch(item["unnumbered"], letters):
                if (name := self._usual(item["title"])) != self._item:
                    self.enter(name)
                return True
        return False

    def _statements_may_start(self, with_notes: bool) -> bool:
        """The list of exhibits and the schedules name the statements again, after their notes."""
        at_the_back = self._form == "annual" and _BACK.match(self._item)
        return not self._last_note and bool(
            at_the_back or not self._numbered or (with_notes and self._form == "quarterly")
        )

    def _usual(self, title: str) -> str:
        number = next(item.get(self._form) for item in _items() if item["title"] == title)
        return f"Item {number}. {title}" if number else title

    def _in_statements(self) -> bool:
        return self._item.endswith("Financial Statements")


def _title(printed: str) -> str:
    title = re.sub(r"(?i)\s*\(continued\)", "", " ".join(printed.split())).rstrip(" .:")
    if len(title) > _LONGEST_TITLE:
        title = title[:_LONGEST_TITLE].rpartition(" ")[0]
    return title.title().replace("’S", "’s").replace("'S", "'s") if title.isupper() else title
