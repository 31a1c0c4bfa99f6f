"""The screens' vocabulary file, ready to use."""

import re
from dataclasses import dataclass

from lazarus.question.tokens import Token
from lazarus.text.stems import stems
from lazarus.text.vocabulary import read_toml
from lazarus.text.words import spellings

_FILE = read_toml(__package__, "vocabulary.toml")
#: Each word for a company, and whether it is true of every company.
UNIVERSE = dict.fromkeys(_FILE["kinds"].split(), False) | dict.fromkeys(
    _FILE["companies"].split(), True
)
MENTIONING = frozenset(stems(_FILE["mentioning"]))
DISCLOSING = MENTIONING | frozenset(stems(_FILE["disclosing"]))
DENIALS = frozenset(_FILE["denials"].split())
#: For what a company does, the line that measures it.
ACTS = {key: re.compile(pattern, re.IGNORECASE) for key, pattern in _FILE["acts"].items()}
RAISING = frozenset(stems(_FILE["raising"]))
FRAMING = frozenset(stems(_FILE["framing"]))
#: Groups of spellings of one name.
NAMES = [[name for template in group for name in spellings(template)] for group in _FILE["names"]]


def stem_of(token: Token) -> str:
    """That of its first word; "" for punctuation and for a word that carries no meaning."""
    return next(iter(stems(token.text)), "")


@dataclass(frozen=True)
class Disclosure:
    """A standard disclosure, and how a filing words it when it holds."""

    name: str
    asked: re.Pattern[str]
    #: Phrases for the full-text index, of which the page has one.
    search: tuple[str, ...]
    says: re.Pattern[str]
    #: What shows that the sentence is a definition, a procedure or about someone else.
    unless: re.Pattern[str]
    #: Whether filings have set words for it, so that one without them does not have it.
    is_set: bool


DISCLOSURES = [
    Disclosure(
        entry["name"],
        re.compile(entry["asked"], re.IGNORECASE),
        tuple(entry["search"]),
        re.compile(entry["says"], re.IGNORECASE),
        re.compile(entry.get("unless", "(?!)"), re.IGNORECASE),
        entry.get("set", True),
    )
    for entry in _FILE["disclosures"]
]
#: For a role that a name may have, the words of the sentence or heading that give it that role.
ROLES = {
    key: re.compile(pattern, re.IGNORECASE)
    for names, pattern in _FILE["roles"].items()
    for key in stems(names)
}
