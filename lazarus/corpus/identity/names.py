"""The names of companies and of forms, and when two of them are the same."""

import re
import unicodedata

#: The legal forms that end a name, as a pattern. They tell nothing of which company it is.
LEGAL_FORM = (
    r"(?:incorporated|inc|corporation|corp|company|companies|co|limited|ltd|p\.?l\.?c|l\.?l\.?c"
    r"|l\.?p|n\.?v|s\.?a|s\.?e|a\.?g|n\.?a)"
)
_ENDING = re.compile(rf"(?:(?:\s+and)?[\s,]+{LEGAL_FORM}\.?)+$")
#: EDGAR tells namesakes apart by their state, as in "ACME CORP /DE/".
_STATE = re.compile(r"\s*[/\\]\s*[a-z]{2,3}[/\\]?$")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_FORM = re.compile(r"(\d+)([kqf]t?)(a?)(?:annualreport)?")
_DOCUMENTS = {
    "earnings": "earnings release",
    "earningsrelease": "earnings release",
    "annualreport": "annual report",
}


def squash(text: str) -> str:
    """Lower-case letters and digits alone, which survive any spacing that a PDF gives them."""
    return _NOT_ALPHANUMERIC.sub("", text.lower())


def name_key(name: str) -> str:
    """What is left of a name without its case, accents, punctuation, "The" and legal form."""
    plain = unicodedata.normalize("NFKD", name).lower().replace("&", " and ").strip()
    return squash(_ENDING.sub("", _STATE.sub("", plain)).removeprefix("the "))


def is_short_for(short: str, name: str) -> bool:
    """Whether `short` is some of the name's words, or is made of its letters like initials."""
    letters, whole = squash(short), squash(name.lower().removeprefix("the "))
    if len(letters) < 2 or not whole:
        return False
    remaining = iter(whole)
    return letters in whole or (letters[0] == whole[0] and all(c in remaining for c in letters))


def form_name(typed: str) -> str:
    """Such as "10-K/A" for "Form 10k-a"."""
    key = squash(typed).removeprefix("form")
    if found := _FORM.fullmatch(key):
        return f"{found[1]}-{found[2]}{found[3] and '/a'}".upper()
    return _DOCUMENTS.get(key, typed.strip().upper())
