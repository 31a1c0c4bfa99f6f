"""A run's folder, which keeps each result as it arrives so that the run can be resumed."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, Protocol, Self, TypeVar

from filelock import FileLock, Timeout
from pydantic import ValidationError

from lazarus.errors import InputError


class Kept(Protocol):
    """What a checkpoint needs of a result."""

    @property
    def id(self) -> str: ...

    @property
    def error(self) -> str | None: ...

    def model_dump_json(self) -> str: ...

    @classmethod
    def model_validate_json(cls, json_data: bytes) -> Self: ...


R = TypeVar("R", bound=Kept)


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Make the folder, and keep other runs out of it."""
    lock = FileLock(folder / ".lock")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout as error:
        raise InputError(f"Another run is writing to {folder}.") from error
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()


class Checkpoint(Generic[R]):
    """A line of conditions, then a line for each result. It never mixes two sets of conditions."""

    def __init__(self, path: Path, conditions: Mapping[str, Any], kind: type[R]) -> None:
        self._path, self._kind = path, kind
        # A line without its end was cut short by a crash.
        whole = path.read_bytes().rpartition(b"\n")[0] if path.exists() else b""
        if whole:
            self.results = self._read(whole.split(b"\n"), conditions)
            os.truncate(path, len(whole) + 1)
        else:
            self.results = {}
            path.write_text(json.dumps(conditions) + "\n", encoding="utf-8")

    def has(self, id: str) -> bool:
        """Whether the question is done. One that met an error is not."""
        return id in self.results and self.results[id].error is None

    def add(self, result: R) -> None:
        self.results[result.id] = result
        with self._path.open("ab") as file:
            file.write(result.model_dump_json().encode() + b"\n")

    def _read(self, lines: list[bytes], conditions: Mapping[str, Any]) -> dict[str, R]:
        try:
            earlier = dict(json.loads(lines[0]))
            results = [self._kind.model_validate_json(line) for line in lines[1:]]
        except (ValidationError, ValueError, TypeError) as error:
            raise InputError(f"{self._path} is damaged. Delete it to start again.") from error
        changes = [
            f"{name} was {earlier.get(name)!r} and is now {conditions.get(name)!r}"
            for name in sorted(earlier.keys() | conditions.keys())
            if earlier.get(name) != conditions.get(name)
        ]
        if changes:
            raise InputError(
                f"{self._path.parent} holds a run made under other conditions: "
                f"{'; '.join(changes)}. Give another --out."
            )
        return {result.id: result for result in results}
