"""Words from a picture of a page, by Tesseract, where the `ocr` extra is installed."""

import shutil
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from itertools import groupby
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

_SECONDS_A_PAGE = 120
#: One block of text: Tesseract's own layout analysis would part labels from their figures.
_OPTIONS = "--psm 6"


class OcrPhrase(NamedTuple):
    text: str
    #: Left, top, right and bottom, in pixels.
    box: tuple[float, float, float, float]


def ocr_installed() -> bool:
    return find_spec("pytesseract") is not None and shutil.which("tesseract") is not None


def recognise(draw: Callable[[], "Image"]) -> list[OcrPhrase] | None:
    """The phrases in an image, or None if Tesseract is missing or fails on it."""
    if not ocr_installed():
        return None
    import pytesseract

    try:
        found = pytesseract.image_to_data(
            draw(), config=_OPTIONS, output_type=pytesseract.Output.DICT, timeout=_SECONDS_A_PAGE
        )
    except RuntimeError:  # both its own errors and its time limit
        return None
    words = [dict(zip(found, values, strict=True)) for values in zip(*found.values(), strict=True)]
    inked = [word for word in words if str(word["text"]).strip(" _|=")]
    lines = groupby(inked, lambda word: (word["block_num"], word["par_num"], word["line_num"]))
    return [phrase for _, line in lines for phrase in _phrases(list(line))]


def _phrases(words: list[dict[str, Any]]) -> Iterator[OcrPhrase]:
    """One line's words, parted where the gap is wider than a space.

    Tesseract boxes only the ink, so all are given the height of the line's type.
    """
    size = 1.3 * median(word["height"] for word in words)
    bottom = median(word["top"] + word["height"] for word in words) + 0.1 * size
    text, left, right = "", 0.0, 0.0
    for word in words:
        if text and word["left"] - right > 0.7 * size:
            yield OcrPhrase(text, (left, bottom - size, right, bottom))
            text = ""
        left = left if text else word["left"]
        text = f"{text} {word['text']}".strip()
        right = word["left"] + word["width"]
    yield OcrPhrase(text, (left, bottom - size, right, bottom))
