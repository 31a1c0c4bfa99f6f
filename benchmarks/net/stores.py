"""The stores that the sets are asked of: copied where one is ready, and else ingested."""

import gzip
import hashlib
import shutil
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lazarus import Lazarus

_FILINGS = {"desk": "desk/filings", "fb": "filings", "findver": "findver/filings"}


class Stores(ExitStack):
    """Each is opened on first use, under `scratch` and without vectors, and closed on exit."""

    def __init__(self, data: Path, scratch: Path, ready: Path | None) -> None:
        super().__init__()
        self._data, self._scratch, self._ready = data, scratch, ready
        self._opened: dict[str, Lazarus] = {}

    def files(self, name: str) -> list[Path]:
        return sorted((self._data / _FILINGS[name]).iterdir())

    def open(self, name: str, files: Iterable[Path] | None = None) -> "Lazarus":
        """The store of this name. Unless it is ready, it is filled from `files`, or all its own."""
        # Not imported at the top: the version to record is chosen after this module is loaded.
        from lazarus import Lazarus

        if name not in self._opened:
            home = self._scratch / "stores" / name
            if self._ready and (self._ready / name).is_dir():
                shutil.copytree(self._ready / name, home)
            copied = home.exists()
            app = self._opened[name] = self.enter_context(Lazarus(home, dense=False))
            if not copied:
                app.ingest(map(self._unpacked, files or self.files(name)), vectors=False)
        return self._opened[name]

    def _unpacked(self, file: Path) -> Path:
        if file.suffix != ".gz":
            return file
        plain = self._scratch / f"{sha256_of(file)[:12]}{Path(file.stem).suffix}"
        plain.write_bytes(_content(file))
        return plain


def sha256_of(file: Path) -> str:
    """The name that a store knows this filing by."""
    return hashlib.sha256(_content(file)).hexdigest()


def _content(file: Path) -> bytes:
    return gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
