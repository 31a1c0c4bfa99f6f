"""The lines of a cover that name its registrants."""

import re
from collections.abc import Iterator
from itertools import accumulate

from lazarus.corpus.identity.names import (
    ENDS_AS_A_COMPANY,
    GENERIC,
    HAS_A_LEGAL_FORM,
    squash,
    without_state,
)
from lazarus.finance.dates import MONTH

_HEAD = 4000
_CAPTION = re.compile(
    r"\(\s{,9}(?:(?:exact\s*)?names?\s*of\s*(?:each\s*|the\s*)?(?:co-)?"
    r"(?:registrant|issuer|small business)|exact\s*names?\b)",
    re.IGNORECASE,
)
_END_OF_NAMES = re.compile(r"(?i)indicate by check|securities registered")
#: What may stand next to the name on its line, or between it and its caption.
_FILE_NUMBER = re.compile(
    r"(?i:commission\s+file\s+(?:number|no)\b[.:\s]*)"
    r"|\b\d{1,3}\s?[-–‑]\s?\d{2,8}(?:-\d\d)?\b(?![-‑])|_{2,}|-{3,}"
)
_CELL_BREAK = re.compile(r"\n|\s{2,}|\(an? [A-Z][^()\n]{,80}\)")
#: Two words in a row in lower case that do not just join the words of a name.
_PROSE = re.compile(r"(?: (?!(?:of|the|and|for|de|la)\b)[a-z]+\.?){2} ")
#: The form's own words. Spaces are left out, since covers are set in spaced capitals.
_FORM_WORDS = re.compile(
    r"securit(?:ies)?(?:and)?exchange|exchangeact|pursuantto|transitionperiod|dateof|registrant"
    r"|jurisdiction|incorporation|employeridentification|irsemployer|identificationn[ou]"
    r"|stockexchange|nasdaq(?:stock|global|capital|$)|zipcode|charter$"
)
_FORM_LINE = re.compile(
    r"(?:unitedstates|or|\d*|.*(?:jpg|png|gif))$|washingtondc|form\d|markone|forthe|commission"
    rf"|filen|(?:annual|current)report|tableofcontents|stateof|address|number|amendmentno|{MONTH}\d"
)


def captioned_names(cover: str) -> list[str]:
    """What stands above each "(Exact name of registrant ...)", the parent first."""
    head, names, start = cover[:_HEAD], [], 0
    for caption in _CAPTION.finditer(head):
        names += _stacked(head[start : caption.start()])
        start = caption.end()
    return names


def uncaptioned_names(cover: str) -> list[str]:
    """The lines near the top that end as a company's name does. Combined reports use a table."""
    head = _END_OF_NAMES.split(cover[:_HEAD])[0]
    return [c for c in cells_of(head) if ENDS_AS_A_COMPANY.match(c) and not _PROSE.search(c)]


def cells_of(text: str) -> list[str]:
    """The lines and table cells of the text, without those that are the form's own words."""
    return [cell for cell in _cells(text) if not is_form_wording(cell)]


def is_form_wording(text: str) -> bool:
    """A phrase must start a word, so "Marlin Corporation" holds no "incorporation"."""
    words = [squash(word) for word in text.split()]
    letters = "".join(words)
    starts = accumulate(map(len, words), initial=0)
    return bool(_FORM_LINE.match(letters)) or any(_FORM_WORDS.match(letters, at) for at in starts)


def _cells(text: str) -> Iterator[str]:
    for part in _CELL_BREAK.split(_FILE_NUMBER.sub("  ", text)):
        if len(cell := part.strip(" ,;:*®™-–—")) <= 100 and squash(cell):
            yield without_state(cell)


def _stacked(above: str) -> list[str]:
    """The last name, and those stacked on it. Here even an exchange's name is a registrant's."""
    cells = [c for c in _cells(above) if HAS_A_LEGAL_FORM.match(c) or not is_form_wording(c)]
    if len(cells) > 1 and GENERIC.fullmatch(squash(cells[-1])):
        cells[-2:] = [" ".join(cells[-2:])]
    first = len(cells) - 1
    while first > 0 and all(map(ENDS_AS_A_COMPANY.match, cells[first - 1 : first + 1])):
        first -= 1
    return cells[first:]
