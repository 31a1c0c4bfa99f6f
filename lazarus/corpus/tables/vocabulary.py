"""The patterns of the vocabulary files, compiled."""

import re
from functools import cache, lru_cache

from lazarus.text.vocabulary import read_toml

_GROUPS: dict[str, dict[str, list[str]]] = {
    **read_toml(__package__, "vocabulary.toml"),
    **read_toml(f"{__package__}.aspects", "vocabulary.toml"),
}


def alternatives(group: str) -> dict[str, str]:
    """Each entry of a group as the source of one pattern."""
    return {name: f"(?:{'|'.join(forms)})" for name, forms in _GROUPS[group].items()}


@cache
def words(group: str) -> dict[str, re.Pattern[str]]:
    """Each entry of a group as a pattern for whole words in any case."""
    return {name: _whole_words(source) for name, source in alternatives(group).items()}


@lru_cache(maxsize=1 << 15)
def says(group: str, name: str, text: str) -> bool:
    """Whether the text holds one entry of a group. Labels recur, so the answer is kept."""
    return bool(words(group)[name].search(text))


def any_of(group: str) -> re.Pattern[str]:
    """One pattern for all the entries of a group."""
    return _whole_words(f"(?:{'|'.join(alternatives(group).values())})")


def _whole_words(source: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){source}(?!\w)", re.IGNORECASE)
