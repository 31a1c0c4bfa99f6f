"""What an ingest tells its caller, while it runs and at its end."""

from collections.abc import Callable

from lazarus.values.base import Frozen

#: Is told the stage, how many of its files are done, how many there are, and the latest's name.
Progress = Callable[[str, int, int, str], None]


class Ingested(Frozen):
    name: str
    sha256: str
    #: What the filing turned out to be, such as "Acme Corp FY2023 10-K".
    title: str


class Failure(Frozen):
    name: str
    reason: str


class IngestReport(Frozen):
    added: tuple[Ingested, ...] = ()
    #: Files whose bytes were already in the collection, under any name.
    duplicates: tuple[Ingested, ...] = ()
    failed: tuple[Failure, ...] = ()
    warnings: tuple[str, ...] = ()
    #: Filings that an earlier version had stored, and that were read again from their originals.
    reread: tuple[Ingested, ...] = ()

    @property
    def sha256s(self) -> tuple[str, ...]:
        """Every filing that the files stand for, whether new or not."""
        return tuple(dict.fromkeys(file.sha256 for file in self.added + self.duplicates))

    def with_rereading(self, again: "IngestReport") -> "IngestReport":
        """A stale filing that cannot be read again still answers, and fails no ingest."""
        kept = (
            f"{file.name}: it stays as it was read before: {file.reason}" for file in again.failed
        )
        return self + IngestReport(reread=again.reread, warnings=(*again.warnings, *kept))

    def __add__(self, other: "IngestReport") -> "IngestReport":
        return IngestReport(**{name: mine + getattr(other, name) for name, mine in self})
