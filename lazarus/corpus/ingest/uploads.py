"""A file on its way into the store. Parsers import this, so it must not import the store."""

from dataclasses import dataclass, field
from pathlib import Path

from lazarus.corpus.ingest.manifest import reconcile
from lazarus.errors import UnreadableFileError
from lazarus.settings.ingest import IngestSettings
from lazarus.values.filing import Filing, Identity, ParsedFiling


@dataclass
class Upload:
    """One content, and the paths that hold it."""

    sha256: str
    size: int
    paths: list[Path] = field(default_factory=list)
    entry: Identity | None = None
    stored: Filing | None = None

    @property
    def name(self) -> str:
        return shown_name(self.paths[0])


def parse(
    path: Path, settings: IngestSettings, stored: Filing | None, entry: Identity | None, force: bool
) -> ParsedFiling:
    """Runs in a child. A stored identity stands, since a manifest may have corrected it."""
    from lazarus.corpus.readers.filing import read_filing

    return read_filing(path, settings, lambda found: reconcile(stored or found, entry, force))


def content_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UnreadableFileError(f"it cannot be read: {error.strerror}") from error


def shown_name(path: Path) -> str:
    """A name may hold bytes that are not text, and characters that steer a terminal."""
    return "".join(c if c.isprintable() else "\ufffd" for c in path.name or str(path))
