"""The files as they were given, kept by hash."""

import os
import tempfile
from pathlib import Path

from lazarus.errors import StoreError


class Originals:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, sha256: str) -> Path:
        return self.folder / sha256[:2] / sha256

    def keep(self, sha256: str, content: bytes) -> None:
        """Write the file whole or not at all."""
        target = self.path(sha256)
        if target.exists():
            return
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=target.parent, prefix=".part") as scratch:
                part = Path(scratch, sha256)
                with part.open("wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                part.replace(target)
        except OSError as error:
            raise StoreError(f"Cannot write to {self.folder}: {error.strerror}") from error

    def discard(self, sha256: str) -> None:
        self.path(sha256).unlink(missing_ok=True)
