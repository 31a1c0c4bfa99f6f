"""An upper estimate of a text's WordPiece tokens that needs no model."""

import re

#: The marks that an encoder puts around every text, and one between heading and text.
FRAME = 3
#: Few English words end so, and the vocabulary breaks those of other languages into bits.
_FOREIGN_ENDINGS = ("a", "i", "o", "u", "ah", "an", "ab", "ib", "ik", "uk")
_PIECE = re.compile(r"[A-Za-z]+|[0-9]+|\S")


class TokenCounter(dict[str, float]):
    """Remembers the cost of each word, since a filing uses few words many times."""

    def count(self, text: str) -> float:
        return sum(map(self.__getitem__, text.split()))

    def __missing__(self, word: str) -> float:
        cost = self[word] = sum(map(_cost, _PIECE.findall(word)))
        return cost


def _cost(piece: str) -> float:
    """Fitted to filings, with a margin for pages full of names: most of their words are whole."""
    if piece.isdigit():
        return 1 if len(piece) < 3 else len(piece) / 1.8
    if len(piece) < 3:
        return 1
    if piece.isupper():
        return len(piece) / 2
    if len(piece) > 4 and piece.endswith(_FOREIGN_ENDINGS):
        return len(piece) / 2
    if piece.islower():
        return max(1.1, len(piece) / 6) if len(piece) < 16 else len(piece) / 3
    return max(1.1, len(piece) / 4)
