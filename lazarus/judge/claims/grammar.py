"""As much English as it takes to find a clause's verb and its subject."""

import re
from collections.abc import Iterable

from lazarus.finance.quantities import find_quantities
from lazarus.text.stems import stem
from lazarus.text.vocabulary import read_toml

_VOCABULARY = read_toml(__package__, "clauses.toml")


def listed(table: str, name: str) -> frozenset[str]:
    """One list of words and phrases from clauses.toml."""
    return frozenset(word.replace("_", " ") for word in _VOCABULARY[table][name].split())


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any of these, which prefers the longest."""
    return f"(?:{'|'.join(sorted(map(re.escape, phrases), key=lambda p: (-len(p), p)))})"


ABBREVIATIONS: dict[str, str] = _VOCABULARY["abbreviations"]
SYNONYMS: dict[str, str] = _VOCABULARY["synonyms"]
AUXILIARIES = listed("verbs", "auxiliaries")
DETERMINERS = listed("words", "determiners")
PREPOSITIONS = listed("words", "prepositions")
PRONOUNS = listed("words", "pronouns")
NEGATIONS = listed("words", "negations")
HEDGES = listed("words", "hedges")
WORD = re.compile(r"(?:[A-Z]\.){2,}|[^\W_]+(?:(?:['’&-]|(?<=\d)[.,](?=\d))[^\W_]+)*")

#: A comma between phrases, and not one in a date or a company's name.
COMMA = re.compile(r",(?= (?!\d{4}\b|(?:Inc|LLC|Ltd|L\.P|N\.A)\b))")

_PAST = re.compile(
    rf"(?:re|over|under|out)?{any_of(listed('verbs', 'irregular_past'))}|\w{{3,}}ed|\w[^e]ed"
)
_PRESENT = frozenset(map(stem, listed("verbs", "present")))
_ADJECTIVES = listed("verbs", "adjectives")
_ADVERBS = listed("words", "adverbs")
_NOT_ADVERBS = frozenset({"supply", "rely", "apply", "family", "multifamily", "assembly"})
_BEFORE_NOUNS = DETERMINERS - {"this", "both", "all"} | PREPOSITIONS | {"and", "or", "be", "been"}
_OBJECT_STARTS = frozenset({"a", "an", "the", "its", "their", "our"})
_MARKUP = re.compile(r"^\s*(?:[>#]+\s*|[-*+•▪]\s+|\d{1,2}[.)]\s+)+|\*+|__|`|(?<=\])\([^()\s]*\)")
#: What belongs to a figure, and would be left dangling without it.
_LEADS_TO_FIGURE = re.compile(
    r"(?:,?\s*\b(?:(?<!offset )by|(?<!due )to|from|of|at|or|up|down"
    r"|compared with|compared to|versus|against"
    r"|about|approximately|roughly|nearly|over|more than)\s+)*,?\s*$"
)
_LONGEST_LEAD = 60


def plain(text: str) -> str:
    """Without Markdown's marks, and on one line."""
    return " ".join(_MARKUP.sub("", text).replace("’", "'").split())


def words_of(text: str) -> list[str]:
    """In lower case. A month is no verb, so "May" with a capital is left out."""
    return [word.lower().replace("’", "'") for word in WORD.findall(text) if word != "May"]


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and word not in _NOT_ADVERBS)


def is_past(word: str) -> bool:
    return bool(_PAST.fullmatch(word)) and word not in _ADJECTIVES


def is_negated(text: str) -> bool:
    return not NEGATIONS.isdisjoint(words_of(text))


def find_verb(text: str) -> int | None:
    """Where the first finite verb starts, with the adverbs before it; None if there is none."""
    found = list(WORD.finditer(text))
    words = [match[0].replace("’", "'") for match in found]
    for at, word in enumerate(words):
        first = at
        while first and is_adverb(words[first - 1].lower()):
            first -= 1
        previous = words[first - 1].lower() if first else ""
        if word in AUXILIARIES or _is_main_verb(previous, word, words[at + 1 : at + 3]):
            return found[first].start()
    return None


def subject_of(text: str) -> str:
    """The words before the verb, without an opening phrase such as "In 2024,"."""
    subject = text[: find_verb(text) or 0].strip(" ,")
    opens_with_phrase = next(iter(words_of(subject)), "") in PREPOSITIONS
    parts = COMMA.split(subject)
    return (parts[-1] if opens_with_phrase else parts[0]).strip()


def last_noun_phrase(text: str) -> str:
    """What a "which" or a "who" after this text refers to."""
    verb = find_verb(text) or 0
    breaks = [
        match.end()
        for match in WORD.finditer(text)
        if match.start() == verb or match[0] in AUXILIARIES or match[0] in PREPOSITIONS - {"of"}
    ]
    return text[max(breaks, default=0) :].strip(" ,")


def without_figures(text: str) -> str:
    """ "Sales fell 2% to $15 billion on weak demand" becomes "Sales fell on weak demand"."""
    for quantity in reversed(find_quantities(text)):
        start, end = quantity.span
        lead = _LEADS_TO_FIGURE.search(text, max(0, start - _LONGEST_LEAD), start)
        rest = re.sub(r"^ (?:of|in)\b", "", text[end:]) if not text[:start].strip() else text[end:]
        text = f"{text[: lead.start() if lead else start]} {rest}"
    return re.sub(r" (?=[,.;])|\( ?\)", "", " ".join(text.split())).strip(" ,")


def _is_main_verb(previous: str, word: str, following: list[str]) -> bool:
    if not word.islower() or "-" in word or previous in _BEFORE_NOUNS or previous.endswith("'s"):
        return False
    after, second = (*following, "", "")[:2]
    if _PAST.fullmatch(word):
        if word == "ended":
            return after == "the"
        # "Cash provided by operations" names a thing, where "cash fell by 3%" says one.
        is_passive = after == "by" and not (second[:1].isdigit() or is_adverb(second))
        return not is_passive and (word not in _ADJECTIVES or after in _OBJECT_STARTS)
    if stem(word) in _PRESENT and len(word) - len(stem(word)) < 3 and after != "of":
        return word.endswith("s") or previous.endswith("s") or previous in PRONOUNS
    # A plural noun is seldom followed by an object.
    return bool(previous and re.search(r"[^sui]s$", word)) and after in _OBJECT_STARTS
