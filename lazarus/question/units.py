"""The kind of unit that a question's words ask for."""

import re

_KINDS = {
    "count": r"\bhow many\b(?! dollars)|\bnumber of\b|\b(?:head|store )?count\b",
    "per_share": r"\b(?:per|a) share\b|\beps\b",
    "percent": r"%|\b(?:percent\w*|proportion|what share|rate|margin)\b",
    "money": r"\bdollars?\b",
}


def kind_asked(text: str) -> str:
    """ "count", "per_share", "percent" or "money"; "" where it does not say."""
    return next((kind for kind, words in _KINDS.items() if re.search(words, text, re.I)), "")
