"""Which item and note of a filing a line belongs to, followed from heading to heading."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from lazarus.text.vocabulary import read_toml

#: Pages part the cells of a table's row by two spaces.
CELL_GAP = "  "
_LONGEST_HEADING = 100
_LONGEST_TITLE = 70
_LONGEST_STUB = 30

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
#: How the first note's title starts. With it, the notes are known wherever they are printed.
_FIRST_NOTE = re.compile(
    r"(?:the|our)?(?:summaryof|significant|organi[sz]ation|basisof|natureof|descriptionof|business"
    r"|accountingpolicies|principal|general|company|corporateinformation|overview|background)"
)
#: The capitalised words that open a paragraph, and what follows them.
_RUN_IN = re.compile(
    r"((?:(?:ITEM|Item|NOTE|Note)\s?\d\d?[A-C]?|\(?\d\d?[.)])[\s.):–—-]{1,4}"
    r"[A-Z][\w’'/-]*(?:,? (?:(?:and|of|from|for|in|on|per|to|with|&) )?[A-Z(][\w’'/)-]*){,12})"
    r"(\s?[.:–—])?"
)
#: Where a heading ends, if its first paragraph goes on from it.
_FIRST_CLAUSE = re.compile(r"(?<=[A-Za-z]{3})\. (?=[A-Z][a-z])|(?<=[A-Z]{4}) (?=[A-Z][a-z]+ [a-z])")
_ADDRESSED = re.compile(r"(?i)(?:to )?(?:the )?(?:board|s(?:hare|tock)(?:hold|own)ers|partners)\b")
_BACK = re.compile(r"Item (?:9[BC]|1\d)|Signatures|Exhibit (?:13|99)")
_SCHEDULE = re.compile(r"(?:SCHEDULE|Schedule) (I{1,3}|IV|V)\b[\s.:–—-]*(?:[A-Z][^.\d]{,90})?")
_EXHIBIT = re.compile(r"(?:EXHIBIT|Exhibit) \(?(\d\d?\d?(?:\.\d+)?)\)?(?:\s?\(?[a-zA-Z]\)?)?")
ENDS_IN_A_PAGE = re.compile(r"[\s.](?:[A-Z]-)?\d{1,3}$")
#: Banks open their discussion with a sentence, where others have a heading.
_DISCUSSION_FOLLOWS = re.compile(
    r"The following is [Mm]anagement[’']s [Dd]iscussion and [Aa]nalysis"
)
#: The last row of a balance sheet.
_CLAIMS = re.compile(r"(?i)total liabilities(?:,| and| &).{0,90}(?:equity|deficit).{0,20}  \W*\d")
#: These items may have a balance sheet of their own, of averages or in summary.
_DISCUSSES = re.compile(r"Business|Discussion|Selected|Market Risk|Exhibit|Schedule")
_NOT_LETTERS = re.compile(r"[^a-z]+")


def letters_of(line: str) -> str:
    return _NOT_LETTERS.sub("", line.lower())


def is_subheading(line: str) -> bool:
    if len(line) > _LONGEST_HEADING or line[-1] in ".,;" or CELL_GAP in line:
        return False
    words = line.split()
    long_words = [word for word in words if len(word) > 3]
    titled = sum(not word[0].islower() for word in long_words) > 0.7 * len(long_words)
    # A name may start with a digit or a small letter, as long as a capital follows at once.
    capital = line[0] == "(" or any(map(str.isupper, line[:2]))
    return capital and (titled or (len(words) < 7 and line[-1] != ":"))


@cache
def _items() -> list[dict[str, Any]]:
    items: list[dict[str, Any]] = read_toml(__package__, "sections.toml")["item"]
    return items


class Place:
    """Where in the filing the reader has got to."""

    def __init__(self, form: str) -> None:
        self._annual = form.startswith(("10-K", "20-F", "40-F"))
        self._form = {"10-K": "annual", "10-Q": "quarterly"}.get(form[:4], "")
        self._item = self._note = self.topic = self.section = ""
        self._numbered = self._in_notes = False
        self._last_note = 0
        self._note_style: str | None = None

    def read_running(self, line: str) -> None:
        """The notes may have no title but the header that runs over their pages."""
        self._in_notes |= bool(_NOTES.search(letters_of(line)))

    def read_top(self, line: str, index: int) -> None:
        """Exhibits and schedules start at the top of a page."""
        at_the_back = self._last_note and not self._item.startswith("Exhibit")
        if index < 3 and (exhibit := _EXHIBIT.fullmatch(line)):
            self._enter(f"Exhibit {exhibit[1]}")
        elif at_the_back and (schedule := _SCHEDULE.fullmatch(line)):
            self._enter(f"Schedule {schedule[1]}")

    def read_table(self, rows: Sequence[str]) -> None:
        """A balance sheet starts the statements, whatever item it is printed after."""
        elsewhere = self._numbered and not self._last_note and not self._in_statements()
        if elsewhere and not _DISCUSSES.search(self._item) and any(map(_CLAIMS.match, rows)):
            self._enter(self._usual("Financial Statements"))
            self._in_notes = True

    def read(self, line: str, following: str) -> bool:
        """Move on if the line opens an item or a note, and say whether it does."""
        if len(line) < _LONGEST_STUB and line[0] == "I" and following[:1].islower():
            # An anchor within a heading may cut it in two, as in "Item 5. M" and "arket for".
            return self._opens_item(line + following, "", usual_only=True)
        if not self._item and _DISCUSSION_FOLLOWS.match(line):
            self._enter(self._usual("Management's Discussion and Analysis"))
            return False
        if len(line) >= 2 * _LONGEST_HEADING:
            self._read_run_in(line)
            return False
        if ENDS_IN_A_PAGE.search(line) and CELL_GAP in line[10:]:
            return False
        return (
            self._opens_item(line, following)
            or self._opens_note(line, following)
            or (
                CELL_GAP not in line
                and not line.endswith(".")
                and self._opens_part(letters_of(line), following)
            )
        )

    def _read_run_in(self, paragraph: str) -> None:
        """A heading may stand at the start of its first paragraph."""
        if found := _RUN_IN.match(paragraph):
            # With no stop after the heading, the last capital is that of the sentence.
            heading = found[1] if found[2] else found[1].rpartition(" ")[0]
            if not self._opens_note(heading, ""):
                self._opens_item(heading, "", usual_only=True)

    def _enter(self, item: str, note: str = "") -> None:
        if item != self._item:
            self._in_notes = bool(note)
        self._item, self._note, self.topic = item, note, ""
        self.section = " > ".join(filter(None, (item, note)))

    def _opens_item(self, line: str, following: str, *, usual_only: bool = False) -> bool:
        found = _ITEM.match(line) if line[0] in "IP" else None
        title = found and _FIRST_CLAUSE.split(found[2] or following, 1)[0]
        if not found or not title or not title.lstrip("[(")[:1].isupper():
            return False
        letters = letters_of(title)
        usual = next((i["title"] for i in _items() if letters.startswith(tuple(i["starts"]))), None)
        if usual_only and not usual:
            return False
        # A sentence that starts with a cross-reference, such as "Item 1A. Risk Factors lists ...".
        if re.search(r"[”\"]| (?:is|are|of this|above|below|for (?:a|more|further))\b", title):
            return False
        if "." in found[1] and usual == "Financial Statements":
            usual = None
        number = re.sub(r"[\s()]", "", found[1]).upper()
        item = f"Item {number}. {usual or _title(title)}"
        if item != self._item:
            self._enter(item)
        self._numbered = True
        return True

    def _opens_note(self, line: str, following: str) -> bool:
        found = _NOTE.fullmatch(line)
        if not found:
            return False
        mark = found["mark"] or found["bare"]
        number = int(mark) if mark.isdigit() else ord(mark) - ord("A") + 1
        style = "word" if found["word"] else found["open"] or "bare"
        title = found["title"] or (following if found["word"] else "")
        if not self._notes_may_run(number, title, worded=bool(found["word"])):
            return False
        # Footnotes and lists are numbered too, but not in step with the notes, nor as briefly.
        in_step = 0 < number - self._last_note <= (3 if found["word"] else 2)
        brief = is_subheading(title.rstrip(".") or ".") or (found["word"] and title[:1].isupper())
        if not (in_step and brief and self._note_style in (None, style)):
            return False
        self._last_note, self._note_style = number, style
        item = self._item if self._in_statements() else self._usual("Financial Statements")
        self._enter(item, f"Note {mark}. {_title(title)}")
        self._in_notes = True
        return True

    def _notes_may_run(self, number: int, title: str, *, worded: bool) -> bool:
        """Outside the statements, only a first note counts: the others are cross-references."""
        first = number == 1 and bool(_FIRST_NOTE.match(letters_of(title)))
        if self._in_statements():
            return self._in_notes or worded or first
        return (self._in_notes and number == 1) or (first and worded)

    def _opens_part(self, letters: str, following: str) -> bool:
        """Headings with no number. Statements often stand at the back, outside their item."""
        if letters in ("signatures", "signature"):
            self._enter("Signatures")
            return True
        notes = _NOTES.match(letters) and len(letters) < 70
        if notes or _STATEMENTS.match(letters):
            if not self._in_statements() and self._statements_may_start(letters, following):
                self._enter(self._usual("Financial Statements"))
            self._in_notes |= bool(notes) and (self._in_statements() or not self._last_note)
            return False
        for item in () if self._numbered and not self._item.startswith("Exhibit 13") else _items():
            if "unnumbered" in item and re.fullmatch(item["unnumbered"], letters):
                if (name := self._usual(item["title"])) != self._item:
                    self._enter(name)
                return True
        return False

    def _statements_may_start(self, letters: str, following: str) -> bool:
        """The list of exhibits and the schedules name the statements again, after their notes."""
        if self._last_note:
            return False
        if not self._numbered or (self._annual and _BACK.match(self._item)):
            return True
        if self._form == "quarterly":
            return bool(_NOTES.match(letters))
        # Item 8's heading may be missing. Item 9A has an auditor's report too, on the controls.
        addressed = letters.startswith("report") and _ADDRESSED.match(following)
        return bool(addressed) and not self._item.startswith("Item 9")

    def _usual(self, title: str) -> str:
        number = next(item.get(self._form) for item in _items() if item["title"] == title)
        return f"Item {number}. {title}" if number else title

    def _in_statements(self) -> bool:
        return self._item.endswith("Financial Statements")


def _title(printed: str) -> str:
    title = re.sub(r"(?i)\s*\(continued\)", "", " ".join(printed.split())).rstrip(" .:")
    if len(title) > _LONGEST_TITLE:
        title = title[:_LONGEST_TITLE].rpartition(" ")[0]
    if not title.isupper():
        return title
    return re.sub(r"(?:[’']S| (?:And|Of|In|For|To|The))\b", lambda m: m[0].lower(), title.title())
