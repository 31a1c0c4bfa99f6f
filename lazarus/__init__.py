"""Answers about SEC filings that are checked, retried and recorded."""

from typing import TYPE_CHECKING

from lazarus.errors import LazarusError

if TYPE_CHECKING:
    from lazarus.app import Lazarus

__all__ = ["Lazarus", "LazarusError"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `lazarus --help` and the parser's processes start at once.
    if name == "Lazarus":
        from lazarus.app import Lazarus

        return Lazarus
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
