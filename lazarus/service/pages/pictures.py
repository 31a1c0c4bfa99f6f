"""Pages drawn in a child process, so that a PDF which hangs or crashes PDFium spares the server."""

import atexit
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from lazarus.corpus.ingest.parsers import Child, Failed
from lazarus.corpus.readers.pdf import render
from lazarus.errors import UnreadableFileError
from lazarus.values.facts import Box

T = TypeVar("T")

#: It starts on first use and then stays, since starting takes longer than drawing.
_child = Child[Any](timeout=30)
_turn = threading.Lock()
atexit.register(_child.reap)


def page_image(path: Path, page: int) -> bytes:
    return _apart(partial(render.page_image, path.absolute(), page))


def locate(path: Path, page: int, quote: str) -> Box | None:
    return _apart(partial(render.locate, path.absolute(), page, quote))


def _apart(call: Callable[[], T]) -> T:
    with _turn:
        result: T | Failed = _child.run(call)
    if isinstance(result, Failed):
        raise UnreadableFileError(f"The page cannot be shown: {result.reason}.")
    return result
