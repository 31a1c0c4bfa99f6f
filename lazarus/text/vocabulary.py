"""Reads the vocabulary files that are shipped beside the code."""

import tomllib
from importlib.resources import files
from typing import Any


def read_toml(package: str, name: str) -> dict[str, Any]:
    """The tables of a TOML file, given its path inside a package."""
    return tomllib.loads(_read(package, name))


def read_words(package: str, name: str) -> frozenset[str]:
    """The words of a text file, given its path inside a package."""
    return frozenset(_read(package, name).split())


def _read(package: str, name: str) -> str:
    return files(package).joinpath(name).read_text(encoding="utf-8")
