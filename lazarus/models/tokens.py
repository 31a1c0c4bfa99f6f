"""How many tokens a prompt takes, estimated before it is sent and compared with the count after."""

import io
import math

#: By the start of an OpenAI model's name: tokens for the image, and for each tile of 512 pixels.
_BY_TILE = {
    "gpt-4o-mini": (2833, 5667),
    "gpt-4o": (85, 170),
    "gpt-4.1": (85, 170),
    "gpt-5.1": (70, 140),
    "o1": (75, 150),
    "o3": (75, 150),
}
#: Likewise, tokens for each patch of 32 pixels.
_BY_PATCH = {
    "gpt-4.1-mini": 1.62,
    "gpt-4.1-nano": 2.46,
    "o4-mini": 1.72,
    "gpt-5-nano": 1.5,
    "gpt-5-mini": 1.2,
    "gpt-5": 1.2,
}
#: The small models shrink an image to no more patches than this.
_MOST_PATCHES = 1536
#: For any other model: the finest grid in common use, so as to err on the high side.
_FINEST_PATCH = 28
_WINDOWS = tuple(2**power for power in range(11, 18))
#: No text averages more characters to a token than this.
_LONGEST_TOKEN = 7


def estimate_tokens(text: str) -> int:
    """On the high side for prose, since tables of digits take more tokens than words do."""
    return len(text) // 3 + 1


def image_tokens(model: str, png: bytes) -> int:
    """What the provider of a model of that name counts for an image at full detail."""
    from PIL import Image

    width, height = Image.open(io.BytesIO(png)).size
    name = model.lower().rpartition("/")[2]
    family = max(filter(name.startswith, [*_BY_TILE, *_BY_PATCH]), key=len, default="")
    if family in _BY_TILE:
        shrink = min(1, 2048 / max(width, height), 768 / min(width, height))
        base, each = _BY_TILE[family]
        return base + each * _squares(round(width * shrink), round(height * shrink), 512)
    if family in _BY_PATCH:
        patches = _squares(width, height, 32)
        is_shrunk = family.endswith(("-mini", "-nano"))
        return math.ceil(
            (min(patches, _MOST_PATCHES) if is_shrunk else patches) * _BY_PATCH[family]
        )
    return _squares(width, height, _FINEST_PATCH)


def looks_cut(text: str, counted: int) -> bool:
    """Whether a server that counted so many tokens has silently dropped part of the text.

    Ollama cuts a prompt to its window, or to half of it, give or take a few tokens.
    """
    fills_a_window = any(abs(counted - window) <= 4 for window in _WINDOWS)
    is_too_few = len(text) > _LONGEST_TOKEN * counted
    return is_too_few or (fills_a_window and estimate_tokens(text) > counted + 4)


def _squares(width: int, height: int, side: int) -> int:
    return math.ceil(width / side) * math.ceil(height / side)
