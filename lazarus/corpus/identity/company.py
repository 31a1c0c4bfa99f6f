"""The registrant's name, and the other names that it goes by."""

import re
from collections import Counter
from collections.abc import Iterator

from lazarus.corpus.identity.names import LEGAL_FORM, name_key, squash
from lazarus.finance.dates import MONTH

_WORD = r"(?:[A-Z0-9]|[a-z]{1,2}[A-Z])[\w&'’.!+/-]*"
_JOINT = r",? (?:(?:&|and|of|de|the|for) ){0,2}"
#: Capitalised words that may be a company's name, with the little words that join them.
NAME = rf"{_WORD}(?:{_JOINT}{_WORD}){{0,7}}(?:,? (?:plc|p\.l\.c\.|inc\.))?"
ENDS_AS_A_COMPANY = re.compile(
    rf"\w.*[\s,](?:{LEGAL_FORM}|trust|bancorp|group|holdings|international|bank)\.?$", re.IGNORECASE
)
_CAPTION = re.compile(
    r"\(?\s*(?:exact\s*)?name\s*of\s*(?:each\s*|the\s*)?(?:registrant|issuer|small business)"
    r"|\(?\s*exact\s*name\b",
    re.IGNORECASE,
)
#: What may stand next to the name on its line, or between it and its caption.
_FILE_NUMBER = re.compile(
    r"(?i:commission\s+file\s+(?:number|no)\b[.:\s]*)|\b\d{1,3}\s?[-–‑]\s?\d{2,8}(?:-\d\d)?\b|_{2,}"
)
_NOT_A_NAME = re.compile(
    r"securit(?:ies)?(?:and)?exchange|exchangeact|^unitedstates$|^washingtondc|^form\d|^markone"
    r"|pursuantto|transitionperiod|^forthe|^commission|^filen|^or$|dateof|^(?:annual|current)report"
    r"|^tableofcontents|registrant|jurisdiction|^stateof|incorporation|employer|identification"
    r"|stockexchange|nasdaq|^address|zipcode|charter$|^number|^amendmentno|^\d*$|(?:jpg|png|gif)$"
    rf"|^{MONTH}\d"
)
#: Where a filing names itself away from its cover: the certifications and the auditor's report.
_SELF_NAMINGS = (
    re.compile(
        r"(?:eport on|reviewed this) Form \d\d-[KQF](?:/A)? (?:for [^;\n]{,60}? )?"
        r"of ([^;(\n]{2,80}?)\s*[;(]"
    ),
    re.compile(
        rf"(?:holders|owners|Directors|HOLDERS|DIRECTORS)(?: of| OF)?\s+({NAME})(?=:|\n| and)"
    ),
    re.compile(rf"balance sheets? of ({NAME})"),
)
_SUBSIDIARIES = re.compile(r",? (?:and|&) (?:its |consolidated )*subsidiar.*", re.IGNORECASE)

OPENING = 150_000
GENERIC = re.compile(
    rf"(?:the|our)?(?:{LEGAL_FORM}|we|us|our|ours|it|its|firm|registrant|parent|group|bank|issuer"
    r"|holdings?|trust|partnership|management|notes?|act|board|sec|ceo|cfo|us|usa|gaap)?"
)


def find_company(cover: str, body: str) -> str | None:
    """The first registrant on the cover, spelt as the filing's own sentences spell it."""
    for candidate in _on_cover(cover):
        spelt = _spellings(candidate, body)
        # Where the name is only a logo, the line above its caption is a stray word or a slogan.
        proper = sum(not spelling.islower() for spelling in spelt) > max(1, len(spelt) / 2)
        if proper or ENDS_AS_A_COMPANY.match(candidate):
            return spelt_as_in(candidate, body)
    return self_named(body) or next(_on_cover(cover), None)


def self_named(body: str) -> str | None:
    """The owners "of" a plant or a venture are named in the same words, but less often."""
    found = (name for pattern in _SELF_NAMINGS for name in pattern.findall(body))
    names = [
        name
        for name in (_SUBSIDIARIES.sub("", printed).strip(" ,") for printed in found)
        if not GENERIC.fullmatch(squash(name)) and not _NOT_A_NAME.search(squash(name))
    ]
    votes = Counter(map(name_key, names))
    best = max(names, key=lambda name: votes[name_key(name)], default=None)
    return best and spelt_as_in(best, body)


def spelt_as_in(name: str, body: str) -> str:
    """The name as the filing's sentences give it: in their case, and with its legal form."""
    best = _best_spelling(_spellings(name, body)) or name
    if not best.isupper() and ENDS_AS_A_COMPANY.match(best):
        return best
    words = re.findall(r"[^\W_]+", re.sub(rf"(?i)^the |[ ,]+{LEGAL_FORM}\.?$", "", name))
    pattern = rf"(?:The )?\b(?i:{'[ ,.&’-]{0,3}'.join(words)},? {LEGAL_FORM}\b(?:(?<=inc|ltd)\.)?)"
    full = (found for found in re.findall(pattern, body[:OPENING]) if not found.isupper())
    # In "the Acme company", the last word is no part of the name.
    proper = [f for f in full if not f.islower() and not f.endswith(("company", "companies"))]
    return _best_spelling(proper) or best


def _on_cover(cover: str) -> Iterator[str]:
    """The lines that may be the name, likeliest first."""
    head = cover[:4000]
    caption = _CAPTION.search(head)
    if caption and caption[0].startswith("("):
        above = cells_of(head[: caption.start()])
        # Several registrants may be stacked over one caption, the parent first.
        while len(above) > 1 and all(map(ENDS_AS_A_COMPANY.match, above[-2:])):
            above.pop()
        if len(above) > 1 and GENERIC.fullmatch(squash(above[-1])):
            yield " ".join(above[-2:])
        yield from above[-1:]
    cells = cells_of(re.split(r"(?i)indicate by check|securities registered", head)[0])
    yield from filter(ENDS_AS_A_COMPANY.match, cells)


def cells_of(text: str) -> list[str]:
    parts = re.split(r"\n|\s{2,}|\(an? [A-Z][^)]*\)", _FILE_NUMBER.sub("  ", text))
    cells = (part.strip(" ,;:*®™-–—") for part in parts)
    return [cell for cell in cells if len(cell) <= 80 and not _NOT_A_NAME.search(squash(cell))]


def _spellings(name: str, body: str) -> list[str]:
    """Each printing of the name, whatever its case and spacing."""
    letters = [re.escape(letter) for letter in name.lower().rstrip(".") if letter not in " ,"]
    opening = body[:OPENING] + body[OPENING:][-OPENING // 3 :]
    lowered = opening.lower()
    if len(lowered) != len(opening):
        return [name]
    pattern = re.compile("[ ,]{0,2}".join(letters) + r"\b" + (r"\.?" if name.endswith(".") else ""))
    return [opening[match.start() : match.end()] for match in pattern.finditer(lowered)]


def _best_spelling(spellings: list[str]) -> str | None:
    counted = Counter(spellings)

    def merit(name: str) -> tuple[bool, bool, int]:
        shouted = sum(map(str.islower, name)) < 2
        return not shouted and not name.islower(), name[0] != "t", counted[name]

    return max(counted, key=merit, default=None)
