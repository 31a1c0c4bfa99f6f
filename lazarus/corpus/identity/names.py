"""The names of companies and of forms, and when two of them are the same."""

import re
import unicodedata

#: The legal forms that end a name, as a pattern. They tell nothing of which company it is.
LEGAL_FORM = (
    r"(?:incorporated|inc|corporation|corp|company|companies|co|limited|ltd|p\.?l\.?c|l\.?l\.?c"
    r"|l\.?p|n\.?v|s\.?a|s\.?e|a\.?g|n\.?a)"
)
_ENDING = re.compile(rf"(?:(?:\s+and)?[\s,]+{LEGAL_FORM}\.?)+$")
_LONGEST_ENDING = 60
_PARTNERSHIP = r"partnership|l\.?l\.?l?p"
HAS_A_LEGAL_FORM = re.compile(rf"\w.*[\s,](?:{LEGAL_FORM}|{_PARTNERSHIP})\.?$", re.IGNORECASE)
ENDS_AS_A_COMPANY = re.compile(
    rf"\w.*[\s,](?:{LEGAL_FORM}|{_PARTNERSHIP}|trust|bancorp|group|holdings|international|bank)\.?$",
    re.IGNORECASE,
)
#: What a filing calls itself or others that is nobody's name, without its spaces.
GENERIC = re.compile(
    rf"(?:the|our)?(?:{LEGAL_FORM}|we|us|our|ours|it|its|firm|registrant|parent|group|bank|issuer"
    r"|holdings?|trust|(?:limited)?partnership|management|notes?|act|board|sec|ceo|cfo|usa|gaap)?"
)
_SHORT_FORMS = {
    "incorporated": "inc",
    "corporation": "corp",
    "company": "co",
    "limited partnership": "lp",
    "limited": "ltd",
}
_LONG_FORM = re.compile(rf"\b(?:{'|'.join(_SHORT_FORMS)})\b")
#: Some PDFs set a ligature as a word of its own, as in "Corpora ti on".
_LIGATURE = re.compile(r" (?<=[A-Za-z] )(t(?:ti?|i|f)|f(?:f[il]?|[ilt]))\b(?: (?=[a-z]))?")
#: EDGAR tells namesakes apart by their state, as in "ACME CORP /DE/".
_STATE = re.compile(r"\s?[/\\](?:\s?[a-z]{2,3}[/\\]?|[a-z ]{,20}[/\\])?$", re.IGNORECASE)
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
    plain = without_state(plain)
    # Any row's label may be passed here, and a search from each of its commas would be quadratic.
    ending = _ENDING.search(plain, max(0, len(plain) - _LONGEST_ENDING))
    return squash(plain[: ending.start() if ending else None].removeprefix("the "))


def entity_key(name: str) -> str:
    """Like `name_key`, but it tells "Acme, Inc." from its subsidiary "Acme, L.P."."""
    plain = unicodedata.normalize("NFKD", without_state(name)).lower().replace("&", " and ")
    return squash(_LONG_FORM.sub(lambda form: _SHORT_FORMS[form[0]], plain).removeprefix("the "))


def without_state(name: str) -> str:
    return _STATE.sub("", name).rstrip()


def rejoined(text: str) -> str:
    """The text with each word that was split at a ligature made whole."""
    return _LIGATURE.sub(r"\1", text)


def are_alike(one: str, other: str) -> bool:
    """Whether two names may be one company's. EDGAR shortens words, and puts surnames first."""
    short, long = sorted((name_key(one), name_key(other)), key=len)
    shortened = len(short) > len(long) / 2 and is_short_for(short, long)
    return long.startswith(short) or sorted(short) == sorted(long) or shortened


def is_short_for(short: str, name: str) -> bool:
    """Whether `short` is some of the name's words, or is made of its letters like initials."""
    letters, whole = squash(short), squash(name.lower().removeprefix("the "))
    if len(letters) < 2 or not whole:
        return False
    remaining = iter(whole)
    return letters in whole or (letters[0] == whole[0] and all(c in remaining for c in letters))


def usual_form(form: str) -> str:
    """Such as "10-K" for EDGAR's "10-K405", "10-KSB" and "10KSB40", which were used until 2009."""
    return re.sub(r"^10-?([KQ]T?)(?:405|SB(?:40)?)", r"10-\1", form)


def form_name(typed: str) -> str:
    """Such as "10-K/A" for "Form 10k-a"."""
    key = squash(typed).removeprefix("form")
    if found := _FORM.fullmatch(key):
        return f"{found[1]}-{found[2]}{found[3] and '/a'}".upper()
    return _DOCUMENTS.get(key, typed.strip().upper())
