"""Whole numbers as they are written in words."""

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty"
#: Each word's value.
SPELT = {word: n for n, word in enumerate(_SMALL.split())}
SPELT |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}


def spelt(first: int, last: int) -> str:
    """A pattern for the single words in this range, with "sixteen" tried before "six"."""
    words = (word for word, n in reversed(SPELT.items()) if first <= n <= last)
    return f"(?a:{'|'.join(words)})"  # so that, with case ignored, "ı" is no "i"


#: A pattern for any from "one" to "fifty-nine".
ANY_SPELT = rf"(?:{spelt(20, 50)})(?:[- ](?:{spelt(1, 9)}))?|{spelt(1, 19)}"


def count_of(written: str) -> int:
    """The value of digits, or of words such as "Twenty-six"."""
    words = written.casefold().replace("-", " ").split()
    return int(written) if written.isdigit() else sum(map(SPELT.__getitem__, words))
