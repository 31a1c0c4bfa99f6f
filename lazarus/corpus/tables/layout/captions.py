"""The text over a table: its title, the sentence that leads to it, and its scale note."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lazarus.corpus.tables.periods.headings import is_only_time
from lazarus.corpus.tables.units.scale import NO_SCALE, Scale, read_scale
from lazarus.corpus.tables.vocabulary import words
from lazarus.text.sentences import split_sentences

_CAPTIONS, _COMPANY = words("captions"), words("company")
_LONGEST_TITLE = 120
#: How many lines up a title is looked for.
_REACH = 8


class Caption(NamedTuple):
    #: Each heading or paragraph since the table before, nearest last.
    lines: tuple[str, ...] = ()
    #: The short lines just above the table, nearest first.
    headlines: tuple[str, ...] = ()
    #: The nearest line that reads as a title.
    heading: str = ""
    #: The sentence that introduces the table.
    sentence: str = ""
    scale: Scale = NO_SCALE

    @property
    def has_prose(self) -> bool:
        return any(map(is_sentence, self.lines))


def read_caption(lines: Sequence[str]) -> Caption:
    nearby = list(reversed(lines[-_REACH:]))
    count = next((index for index, line in enumerate(nearby) if is_sentence(line)), len(nearby))
    headlines, paragraph = nearby[:count], "".join(nearby[count : count + 1])
    # A remark may stand between a table and the sentence that announces it.
    earlier = "".join(nearby[count + 1 : count + 2])
    if not introduces(paragraph) and _CAPTIONS["announces"].search(earlier):
        paragraph = earlier
    elif _CAPTIONS["closing"].match(paragraph):
        paragraph = ""
    heading = next(filter(None, map(_as_title, nearby)), "")
    # A paragraph above a title belongs to what came before, unless it points ahead.
    leads = not any(map(_as_title, headlines)) or (count < 4 and introduces(paragraph))
    sentence = _leading_sentence(paragraph) if leads and paragraph else ""
    scale = NO_SCALE
    for line in (*headlines, sentence, paragraph if sentence else ""):
        scale = scale.over(read_scale(line))
    return Caption(tuple(lines), tuple(headlines), heading, sentence, scale)


def _leading_sentence(paragraph: str) -> str:
    sentences = split_sentences(paragraph) or [""]
    return next(filter(introduces, reversed(sentences)), sentences[-1])


def _as_title(line: str) -> str:
    """The line without its scale note, or "" if it is no title."""
    if is_sentence(line) or _CAPTIONS["closing"].match(line):
        return ""
    plain = line.replace(read_scale(line).note, "").strip()
    if is_furniture(plain) or is_only_time(plain) or is_company(plain) or plain[0] in "(•*":
        return ""
    return plain


@lru_cache(maxsize=1 << 10)
def is_sentence(line: str) -> bool:
    if len(line) - len(read_scale(line).note) > _LONGEST_TITLE * (2 if line.isupper() else 1):
        return True
    if line.count(" ") < 4 or line.istitle() or line.isupper() or is_only_time(line):
        return False
    ends = line.endswith((":", ".")) and not is_company(line)
    return ends or "following" in line or "as follows" in line


def introduces(sentence: str) -> bool:
    return sentence.endswith(":") or bool(_CAPTIONS["points_ahead"].search(sentence))


def is_furniture(line: str) -> bool:
    """Whether a line is a page number, a link to the contents, or the like."""
    return bool(_CAPTIONS["furniture"].fullmatch(line)) or not any(map(str.isalpha, line))


def is_company(line: str) -> bool:
    """Whether a line is a company's name and no more, such as "ACME, INC. AND SUBSIDIARIES"."""
    return len(line) < 90 and bool(_COMPANY["name"].fullmatch(line))
