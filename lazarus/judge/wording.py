"""The judge's vocabulary, and the words of a text that carry its meaning."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from lazarus.text.stems import stem
from lazarus.text.words import split_words

Terms = frozenset[str]

#: "From the statement of cash flows" says where a figure is, and not what it is.
_SOURCE = re.compile(
    r"\b(?:statements? of (?:consolidated )?(?:comprehensive )?"
    r"(?:cash flows?|income|earnings|operations|financial (?:position|condition))"
    r"|(?:income|cash[ -]flows?|earnings|p&l|profit and loss) statements?|balance sheets?|p&l"
    r"|(?:earnings|press) (?:release|report)|(?:annual|quarterly) report|(?:10|8)-?[kq])\b",
    re.IGNORECASE,
)
_PREFIX = re.compile(r"non (?<!\wnon )")
_INITIALS = re.compile(r"\W*(?:[a-z]{1,2}&[a-z]|u\.s)\W*")
_NAME = re.compile(r"(?<=[a-z,;] )(?!FY|Q\d)[A-Z][\w&'’-]+(?: (?:[A-Z]\. )?[A-Z][\w&'’-]+)*")


@cache
def _lists() -> dict[str, tuple[str, ...]]:
    table = tomllib.loads((files(__package__) / "words.toml").read_text(encoding="utf-8"))
    return {role: tuple(words.split()) for role, words in table.items()}


@cache
def cue(*roles: str) -> re.Pattern[str]:
    """A pattern for the words and phrases of these lists, as they are written."""
    phrases = sorted((p for role in roles for p in _lists()[role]), key=len, reverse=True)
    choices = "|".join(p.replace("_", r"\s+").replace("'", "['’]") for p in phrases)
    return re.compile(rf"(?<![\w-])(?:{choices})(?:(?<=:)|(?![\w-]))", re.IGNORECASE)


@cache
def stems(*roles: str) -> Terms:
    """The words of these lists, in the form that `terms` gives."""
    return frozenset(stem(w.key) for r in roles for w in split_words(" ".join(_lists()[r])))


def terms(text: str) -> Terms:
    """The stems of a text's words, less filler, directions, figures and periods."""
    return frozenset().union(*map(_token_terms, set(_PREFIX.sub("non-", text.lower()).split())))


@lru_cache(maxsize=1 << 16)
def _token_terms(token: str) -> Terms:
    if _INITIALS.fullmatch(token):  # "R&D" is one word, and "U.S." is not "us"
        return frozenset({re.sub(r"[^a-z&.]", "", token).rstrip(".")})
    keys = (word.key for word in split_words(token) if word.key != "corporation")
    found = {stem(key) for key in keys if key.isalpha()}
    return frozenset(word for word in found if len(word) > 1) - _unspecific()


def synonyms(term: str) -> tuple[Terms, ...]:
    """The term, and each word or phrase that a filing may print in its place."""
    return _synonyms().get(term, (frozenset({term}),))


@cache
def _synonyms() -> dict[str, tuple[Terms, ...]]:
    table: dict[str, tuple[Terms, ...]] = {}
    for group in _lists()["synonyms"]:
        choices = tuple(filter(None, (terms(p.replace("_", " ")) for p in group.split("|"))))
        for term in (term for choice in choices if len(choice) == 1 for term in choice):
            table[term] = (*table.get(term, ()), *choices)
    return table


def without_sources(text: str) -> str:
    """The text, at the same length, with the names of statements and forms blanked."""
    return _SOURCE.sub(lambda found: " " * len(found[0]), text)


def proper_names(sentence: str) -> list[str]:
    """Runs of capitalised words, other than at the start."""
    return _NAME.findall(sentence)


def share(wanted: Terms, found: Terms) -> float:
    """How much of `wanted` is in `found`; 1 if nothing is wanted."""
    return len(wanted & found) / len(wanted) if wanted else 1.0


def direction_of(word: str) -> int:
    """1 for a word of increase, -1 for one of decrease, and 0 for any other."""
    return 1 if cue("up").fullmatch(word) else -1 if cue("down").fullmatch(word) else 0


def is_negated(text: str, at: int) -> bool:
    """Whether a "not" governs the word at this place: it is near, and in the same clause."""
    clause = re.split(r"[,;:]|\b(?:but|and|while|because|since)\b", text[max(0, at - 90) : at])[-1]
    return bool(cue("negation").search(clause.replace("not only", "")))


@cache
def _unspecific() -> Terms:
    return stems("filler", "up", "down", "better", "worse", "flat")
