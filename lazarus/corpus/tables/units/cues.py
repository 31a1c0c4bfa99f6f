"""What the words of a label or a heading say of the kind of quantity beside them."""

import re
from functools import lru_cache

from lazarus.corpus.tables.vocabulary import words

#: For lower-case text, which is searched in half the time.
_UNITS = {name: re.compile(pattern.pattern) for name, pattern in words("units").items()}
# "Dividends ($1.20 per share)" and "5.25% notes" are amounts of money, whatever they mention.
_ASIDES = re.compile(
    r"\([^()]*(?:\d|except)[^()]*\)|(?:,| of| at)? ?\$ ?[\d.]+.*|[\d.]+ ?%"
    r"|\bexcept\b.*|par value.*",
    re.IGNORECASE,
)
#: "Notes, average rate 7.66%" gives its rate in the label, and an amount beside it.
_OWN_RATE = re.compile(
    r"\b(?:notes?|bonds?|debentures?|loans?|debt)\b.*\brate\b.*\d ?%", re.IGNORECASE
)
NO_CUES: frozenset[str] = frozenset()


@lru_cache(maxsize=1 << 13)
def cues(text: str) -> frozenset[str]:
    """The names of the vocabulary's units that the text mentions."""
    bare = _ASIDES.sub("", text).strip(" ,:").lower()
    found = {name: match for name, pattern in _UNITS.items() if (match := pattern.search(bare))}
    names = {*found, *["percent"] * ("%" in bare), *["money"] * ("$" in bare)}
    if "volumes" in names and not _UNITS["money"].search(_UNITS["volumes"].sub("", bare)):
        names -= {"money"} if "$" not in bare else set()  # "Unit sales" names no money
    if _OWN_RATE.search(text):
        names.discard("rate")
    if "per_share" in names:
        names.discard("per_thing")
    if "price" in names:
        return frozenset(names - {"shares", "share_column", "share_moves"})
    if {"shares", "per_share"} <= names:
        # Whichever is named first: "Shares used in earnings per share".
        counts = found["shares"].end() <= found["per_share"].start()
        names.remove("per_share" if counts else "shares")
    return frozenset(names)
