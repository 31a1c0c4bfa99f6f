"""What an answer calls a company."""

import re
from collections.abc import Sequence

from lazarus.corpus.identity.names import LEGAL_FORM

_LEGAL_ENDING = re.compile(rf"(?:(?:\s+(?:and|&))?[\s,]+{LEGAL_FORM}\.?)+$", re.IGNORECASE)
_LONGEST_INITIALISM = 3


def short_name(company: str) -> str:
    """Without "The" or its legal form, and not in the capitals of a cover page."""
    name = re.sub(r"(?i)^the\s+", "", _LEGAL_ENDING.sub("", company))
    if not name.isupper():
        return name
    alone = " " not in name
    return re.sub(
        r"[A-Z]+",
        lambda word: (
            word[0] if alone and len(word[0]) <= _LONGEST_INITIALISM else word[0].capitalize()
        ),
        name,
    )


def listed(names: Sequence[str]) -> str:
    """ "A, B and C"."""
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def possessive(company: str) -> str:
    name = short_name(company)
    if name.endswith(("'s", "’s")):
        return name
    return f"{name}'" if name.endswith("s") else f"{name}'s"
