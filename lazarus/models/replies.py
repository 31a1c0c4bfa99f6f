"""Replies kept on disk, so that an evaluation pays for each distinct prompt once."""

import hashlib
import json
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lazarus.errors import InputError


@dataclass(frozen=True)
class ReplyCache:
    """A file for each request, named by its hash. Threads and processes may share the folder."""

    folder: Path
    #: Two servers may give one name to different models.
    url: str

    def get(self, request: dict[str, Any]) -> str | None:
        """The body of the reply that this very request got before."""
        path = self._path(request)
        return path.read_text(encoding="utf-8") if path.is_file() else None

    def put(self, request: dict[str, Any], body: str) -> None:
        unfinished = self.folder / f"{uuid.uuid4().hex}.part"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            unfinished.write_text(body, encoding="utf-8")
            unfinished.replace(self._path(request))
        except OSError as error:
            raise InputError(f"Cannot keep replies in {self.folder}: {error.strerror}.") from error

    def _path(self, request: dict[str, Any]) -> Path:
        key = json.dumps([self.url, request], sort_keys=True)
        return self.folder / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
