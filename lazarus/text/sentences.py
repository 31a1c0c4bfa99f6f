"""Where the sentences of a text begin and end, found in one pass over it."""

import re

Span = tuple[int, int]

#: A line break, or a mark with the quotes and brackets that close after it, and then a space.
_BREAK = re.compile(r"\n|(?P<mark>[.!?;:])[\"”’')\]]{0,3}[^\S\n]+")
#: "iPhone" begins a sentence as "The" does.
_OPENING = re.compile(r"[\"“‘(\[]?(?:[A-Z\d$€£•]|[a-z][A-Z])")
#: The full stop after one of these is part of the word.
_ABBREVIATION = re.compile(
    r"(?<![^\W_])(?<![&/’'-])(?:Mrs?|Ms|Dr|Messrs|Prof|St|Nos?|vs?|[Aa]pprox|pp?|e\.g|i\.e"
    r"|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)$"
)
#: These may also be a sentence's last word, so the word after them decides.
_NAME_ENDING = re.compile(r"(?<![^\W_])(?<![&/’'-])(?:Inc|Corp|Co|Ltd|Bros|Jr|Sr|[A-Z])$")
_FUNCTION_WORD = re.compile(
    r"(?:The|This|That|These|Those|We|Our|It|Its|They|Their|There|In|On|At|As|For|If|During)\s"
)
_LIST_NUMBER = re.compile(r"\W{0,4}\d{1,2}")
_LONGEST_ABBREVIATION = 8


def sentence_spans(text: str, *, marks: str = ".!?", capitals: bool = True) -> list[Span]:
    """The start and end of each sentence, in order and without the space around it.

    A line break always ends a sentence. So does each of `marks`, which may include ";" and ":",
    where a space and a capital, a figure or a bullet follow it. With `capitals` off, anything may
    follow it, as in questions that people type. The time taken is linear in the text.
    """
    spans, start = [], 0
    for found in _BREAK.finditer(text):
        if not found["mark"] or (found["mark"] in marks and _ends(found, start, capitals)):
            spans.append(_trimmed(text, start, found.end()))
            start = found.end()
    spans.append(_trimmed(text, start, len(text)))
    return [(start, end) for start, end in spans if start < end]


def split_sentences(text: str, *, marks: str = ".!?") -> list[str]:
    """The text of each of `sentence_spans`."""
    return [text[start:end] for start, end in sentence_spans(text, marks=marks)]


def _ends(found: re.Match[str], start: int, capitals: bool) -> bool:
    """Whether the sentence that began at `start` ends at this mark."""
    text, at = found.string, found.start()
    if capitals and not _OPENING.match(text, found.end()):
        return False
    if found["mark"] != ".":
        return True
    word = max(start, at - _LONGEST_ABBREVIATION)
    if _NAME_ENDING.search(text, word, at):
        return bool(_FUNCTION_WORD.match(text, found.end()))
    return not (_ABBREVIATION.search(text, word, at) or _LIST_NUMBER.fullmatch(text, start, at))


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())
