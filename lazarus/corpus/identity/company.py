"""The registrant's name, and the other names that it goes by."""

import re
from collections import Counter
from collections.abc import Iterator

from lazarus.corpus.names import LEGAL_FORM, is_short_for, name_key, squash

_WORD = r"(?:[A-Z0-9]|[a-z]{1,2}[A-Z])[\w&'’.!+/-]*"
_JOINT = r",? (?:(?:&|and|of|de|the|for) ){0,2}"
#: Capitalised words that may be a company's name, with the little words that join them.
NAME = rf"{_WORD}(?:{_JOINT}{_WORD}){{0,7}}(?:,? (?:plc|p\.l\.c\.|inc\.))?"
_ENDS_AS_A_COMPANY = re.compile(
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
    r"|^(?:january|february|march|april|may|june|july|august|september|october|november|december)\d"
)
#: Where a filing names itself away from its cover: the certifications and the auditor's report.
_SELF_NAMINGS = (
    re.compile(r"eport on Form \d\d-[KQF](?:/A)? (?:for [^;\n]{,60}? )?of ([^;(\n]{2,80}?)\s*[;(]"),
    re.compile(
        rf"(?:holders|owners|Directors|HOLDERS|DIRECTORS)(?: of| OF)?\s+({NAME})(?=:|\n| and)"
    ),
    re.compile(rf"balance sheets? of ({NAME})"),
)
_SUBSIDIARIES = re.compile(r",? (?:and|&) (?:its |consolidated )*subsidiar.*", re.IGNORECASE)

_OPENING = 150_000
_QUOTED = re.compile(r"[“\"]([^“”\"\n]{2,40}?)[,.;]?[”\"]")
_SELF = re.compile(
    r"[“\"](?:[Ww]e|(?:[Tt]he )?(?:Company|company|Firm|Corporation|Registrant)),?[”\"]"
)
_GENERIC = re.compile(
    rf"(?:the|our)?(?:{LEGAL_FORM}|we|us|our|ours|it|its|firm|registrant|parent|group|bank|issuer"
    r"|holdings?|trust|partnership|management|notes?|act|board|sec|ceo|cfo|us|usa|gaap)?"
)
_FORMER_ON_COVER = re.compile(r"([^\n]+)\n+\(?Former name(?![^\n]*exact)", re.IGNORECASE)
_FORMERLY = re.compile(rf"formerly(?: known as| named| called)?,? [“\"]?({NAME})")
_RENAMED = re.compile(
    rf"changed (?:its|our) (?:\w+ )?name from [“\"]?({NAME})[”\",]* to [“\"]?({NAME})"
)


def find_company(cover: str, body: str) -> str | None:
    """The first registrant on the cover, spelt as the filing's own sentences spell it."""
    for candidate in _on_cover(cover):
        spelt = _spellings(candidate, body)
        # Where the name is only a logo, the line above its caption is a stray word or a slogan.
        proper = sum(not spelling.islower() for spelling in spelt) > max(1, len(spelt) / 2)
        if proper or _ENDS_AS_A_COMPANY.match(candidate):
            return _best_spelling(spelt) or candidate
    return self_named(body) or next(_on_cover(cover), None)


def self_named(body: str) -> str | None:
    for pattern in _SELF_NAMINGS:
        names = (_SUBSIDIARIES.sub("", found).strip(" ,") for found in pattern.findall(body))
        for name in names:
            if not _GENERIC.fullmatch(squash(name)) and not _NOT_A_NAME.search(squash(name)):
                return _best_spelling(_spellings(name, body)) or name
    return None


def find_aliases(company: str, cover: str, body: str) -> tuple[str, ...]:
    """Former names, and the short names that the filing defines for itself."""
    names = {name_key(company): company}
    for name in (*_short_names(company, body[:_OPENING]), *_former_names(company, cover, body)):
        if not _GENERIC.fullmatch(squash(name)):
            names.setdefault(name_key(name), name)
    return tuple(names.values())[1:]


def _on_cover(cover: str) -> Iterator[str]:
    """The lines that may be the name, likeliest first."""
    head = cover[:4000]
    caption = _CAPTION.search(head)
    if caption and caption[0].startswith("("):
        above = _cells(head[: caption.start()])
        # Several registrants may be stacked over one caption, the parent first.
        while len(above) > 1 and all(map(_ENDS_AS_A_COMPANY.match, above[-2:])):
            above.pop()
        if len(above) > 1 and _GENERIC.fullmatch(squash(above[-1])):
            yield " ".join(above[-2:])
        yield from above[-1:]
    cells = _cells(re.split(r"(?i)indicate by check|securities registered", head)[0])
    yield from filter(_ENDS_AS_A_COMPANY.match, cells)


def _cells(text: str) -> list[str]:
    parts = re.split(r"\n|\s{2,}|\(an? [A-Z][^)]*\)", _FILE_NUMBER.sub("  ", text))
    cells = (part.strip(" ,;:*®™-–—") for part in parts)
    return [cell for cell in cells if len(cell) <= 80 and not _NOT_A_NAME.search(squash(cell))]


def _spellings(name: str, body: str) -> list[str]:
    """Each printing of the name, whatever its case and spacing."""
    letters = [re.escape(letter) for letter in name.lower().rstrip(".") if letter not in " ,"]
    opening = body[:_OPENING] + body[_OPENING:][-_OPENING // 3 :]
    lowered = opening.lower()
    if len(lowered) != len(opening):
        return [name]
    pattern = re.compile("[ ,]{0,2}".join(letters) + r"\b" + (r"\.?" if name.endswith(".") else ""))
    return [opening[match.start() : match.end()] for match in pattern.finditer(lowered)]


def _best_spelling(spellings: list[str]) -> str | None:
    counted = Counter(spellings)
    return max(
        counted,
        key=lambda name: (not name.isupper() and not name.islower(), name[0] != "t", counted[name]),
        default=None,
    )


def _short_names(company: str, opening: str) -> Iterator[str]:
    """Terms in quotes that stand with "we" or "the Company", and are plainly cut from the name."""
    for mention in _SELF.finditer(opening):
        before = opening[max(0, mention.start() - 120) : mention.start()]
        after = opening[mention.end() : mention.end() + 120]
        clause = re.split(r"[\n()]", before)[-1] + mention[0] + re.split(r"[\n()]", after)[0]
        for term in _QUOTED.findall(clause):
            if not term.islower() and is_short_for(term, company):
                yield term


def _former_names(company: str, cover: str, body: str) -> Iterator[str]:
    if found := _FORMER_ON_COVER.search(cover):
        yield from filter(_ENDS_AS_A_COMPANY.match, _cells(found[1])[:1])
    key = name_key(company)
    for match in _FORMERLY.finditer(body):
        # Filings also give the former names of subsidiaries, segments and counterparties.
        subject = body[max(0, match.start() - len(company) - 4) : match.start()]
        if squash(subject).endswith(squash(company)):
            yield _trimmed(match[1])
    for old, new in _RENAMED.findall(body):
        if name_key(_trimmed(new)) == key:
            yield _trimmed(old)


def _trimmed(name: str) -> str:
    """A run of capitalised words may go on into the next sentence."""
    ended = re.match(rf"(?i).*?\b{LEGAL_FORM}(?:\.|$|(?=,))(?:,? {LEGAL_FORM}\b\.?)*", name)
    return ended[0] if ended else name.partition(". ")[0].rstrip(".")
