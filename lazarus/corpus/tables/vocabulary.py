"""The patterns of vocabulary.toml, compiled."""

import re
import tomllib
from importlib.resources import files

_GROUPS: dict[str, dict[str, list[str]]] = tomllib.loads(
    files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8")
)


def alternatives(group: str) -> dict[str, str]:
    """Each entry of a group as the source of one pattern."""
    return {name: f"(?:{'|'.join(forms)})" for name, forms in _GROUPS[group].items()}


def words(group: str) -> dict[str, re.Pattern[str]]:
    """Each entry of a group as a pattern for whole words in any case."""
    return {
        name: re.compile(rf"(?<!\w){source}(?!\w)", re.IGNORECASE)
        for name, source in alternatives(group).items()
    }
