"""The other names that a company goes by: former ones, and the short ones it gives itself."""

import re
from collections.abc import Iterator, Sequence

from lazarus.corpus.identity.cover_names import cells_of
from lazarus.corpus.identity.names import (
    ENDS_AS_A_COMPANY,
    GENERIC,
    LEGAL_FORM,
    is_short_for,
    name_key,
    squash,
)
from lazarus.corpus.identity.spelling import NAME, OPENING

_QUOTED = re.compile(r"[“\"]([^“”\"\n]{2,40}?)[,.;]?[”\"]")
_SELF = re.compile(
    r"[“\"](?:[Ww]e|(?:[Tt]he )?(?:Company|company|Firm|Corporation|Registrant)),?[”\"]"
)
#: Such as "(Acme or the Company)".
_UNQUOTED = re.compile(rf"\(({NAME})(?:,| or) (?:the (?:Company|Corporation|Firm)|we)\b")
_FORMER_ON_COVER = re.compile(
    r"^([^\n]+)\n+\(?Former name(?![^\n]*exact)", re.IGNORECASE | re.MULTILINE
)
_FORMERLY = re.compile(rf"formerly(?: known as| named| called)?,? [“\"]?({NAME})")
_RENAMED = re.compile(
    rf"changed (?:its|our) (?:\w+ )?name from [“\"]?({NAME})[”\",]* to [“\"]?({NAME})"
)


def find_aliases(company: str, cover: str, body: str, known: Sequence[str]) -> tuple[str, ...]:
    """Without any that differ from the name only in case, punctuation or legal form."""
    names = {name_key(company): company}
    short, former = _short_names(company, body[:OPENING]), former_names(company, cover, body)
    for name in (*short, *former, *known):
        if not GENERIC.fullmatch(squash(name)):
            names.setdefault(name_key(name), name)
    return tuple(names.values())[1:]


def _short_names(company: str, opening: str) -> Iterator[str]:
    """Terms that stand with "we" or "the Company", and are plainly cut from the name."""
    yield from (term for term in _UNQUOTED.findall(opening) if is_short_for(term, company))
    for mention in _SELF.finditer(opening):
        before = opening[max(0, mention.start() - 120) : mention.start()]
        after = opening[mention.end() : mention.end() + 120]
        clause = re.split(r"[\n()]", before)[-1] + mention[0] + re.split(r"[\n()]", after)[0]
        for term in _QUOTED.findall(clause):
            if not term.islower() and is_short_for(term, company):
                yield term


def former_names(company: str, cover: str, body: str) -> Iterator[str]:
    if found := _FORMER_ON_COVER.search(cover[:8000]):
        yield from filter(ENDS_AS_A_COMPANY.match, cells_of(found[1])[:1])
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
