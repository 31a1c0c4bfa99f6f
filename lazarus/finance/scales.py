"""The words for thousands, millions and so on, and what each multiplies a figure by."""

SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
SCALE_NAMES = {scale: name for name, scale in SCALES.items()}
SHORT_SCALES = {
    "k": 10**3,
    "m": 10**6, "mm": 10**6, "mn": 10**6, "mil": 10**6, "mln": 10**6,
    "b": 10**9, "bn": 10**9, "bil": 10**9, "bln": 10**9,
    "t": 10**12, "tn": 10**12,
}  # fmt: skip
#: A pattern for any of `SCALES`, in lower case and the singular. It has no groups.
SCALE_WORD = f"(?:{'|'.join(SCALES)})"


def scale_of(word: str) -> int:
    """1,000,000 for "million", "Millions" and "mm". Any other word raises KeyError."""
    word = word.lower().removesuffix("s")
    return SCALES.get(word) or SHORT_SCALES[word]
