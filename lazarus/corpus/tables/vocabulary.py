"""The patterns of vocabulary.toml, compiled."""

import re

from lazarus.text.vocabulary import read_toml

_GROUPS: dict[str, dict[str, list[str]]] = read_toml(__package__, "vocabulary.toml")


def alternatives(group: str) -> dict[str, str]:
    """Each entry of a group as the source of one pattern."""
    return {name: f"(?:{'|'.join(forms)})" for name, forms in _GROUPS[group].items()}


def words(group: str) -> dict[str, re.Pattern[str]]:
    """Each entry of a group as a pattern for whole words in any case."""
    return {
        name: re.compile(rf"(?<!\w){source}(?!\w)", re.IGNORECASE)
        for name, source in alternatives(group).items()
    }
