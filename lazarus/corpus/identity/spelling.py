"""A company's name as the filing's own sentences spell it. Covers and tags use capitals."""

import re
from collections import Counter

from lazarus.corpus.identity.names import ENDS_AS_A_COMPANY, LEGAL_FORM

_WORD = r"(?:[A-Z0-9]|[a-z]{1,2}[A-Z])[\w&'’.!+/-]*"
_JOINT = r",? (?:(?:&|and|of|de|the|for) ){0,2}"
#: Capitalised words that may be a company's name, with the little words that join them.
NAME = rf"{_WORD}(?:{_JOINT}{_WORD}){{0,7}}(?:,? (?:plc|p\.l\.c\.|inc\.))?"
#: How much of a filing introduces the company.
OPENING = 150_000


def is_used_as_a_name(name: str, body: str) -> bool:
    """Whether the filing goes on to print these words, and mostly with capitals."""
    spelt = _spellings(name, body)
    return sum(not spelling.islower() for spelling in spelt) > max(1, len(spelt) / 2)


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


def _spellings(name: str, body: str) -> list[str]:
    """Each printing of the name, whatever its case and spacing."""
    letters = [re.escape(letter) for letter in name.lower().rstrip(".") if letter not in " ,"]
    opening = body[:OPENING] + body[OPENING:][-OPENING // 3 :]
    lowered = opening.lower()
    if len(lowered) != len(opening):
        return [name]
    dotted = name.lower().endswith((".", " inc", " ltd"))
    pattern = re.compile("[ ,]{0,2}".join(letters) + r"(?!\w)" + (r"\.?" if dotted else ""))
    return [opening[match.start() : match.end()] for match in pattern.finditer(lowered)]


def _best_spelling(spellings: list[str]) -> str | None:
    counted = Counter(spellings)

    def merit(name: str) -> tuple[bool, bool, int]:
        shouted = sum(map(str.islower, name)) < 2
        return not shouted and not name.islower(), name[0] != "t", counted[name]

    return max(counted, key=merit, default=None)
