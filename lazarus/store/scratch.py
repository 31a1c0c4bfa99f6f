"""Folders for files on their way in. One that a killed process left is removed by the next."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock


@contextmanager
def scratch_folder(home: Path) -> Iterator[Path]:
    """An empty folder in the data folder. Its lock, which dies with the process, keeps it."""
    sweep_scratch(home)
    folder = home / "scratch" / uuid.uuid4().hex
    folder.parent.mkdir(exist_ok=True, mode=0o700)
    with FileLock(folder.with_suffix(".lock"), thread_local=False):
        try:
            folder.mkdir()
            yield folder
        finally:
            _remove(folder)


def sweep_scratch(home: Path) -> None:
    for lock in (home / "scratch").glob("*.lock"):
        with suppress(OSError), FileLock(lock, timeout=0):  # a timeout is an OSError too
            _remove(lock.with_suffix(""))


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        folder.with_suffix(".lock").unlink()
