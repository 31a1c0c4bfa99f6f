"""The grammar of financial sentences, from vocabulary.toml."""

import re

from lazarus.text.vocabulary import read_toml
from lazarus.values.aspects import Basis

_DATA = read_toml(__package__, "vocabulary.toml")


def any_of(*names: str, table: str = "words") -> str:
    """The source of a pattern for any whole word or phrase of the named lists."""
    return rf"(?<![\w-])(?:{'|'.join(w for name in names for w in _DATA[table][name])})(?![\w-])"


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_BASES: dict[Basis, re.Pattern[str]] = {
    name: pattern(any_of(name, table="basis")) for name in _DATA["basis"]
}


def basis_of(words: str) -> tuple[Basis, ...]:
    """Each way in which the words say that a figure departs from "as reported", but guidance."""
    return tuple(name for name, cue in _BASES.items() if cue.search(words))
