"""What a label, a heading or a caption names: a line of the accounts, or a part of the company."""

import re
from functools import lru_cache

from lazarus.corpus.tables.periods.headings import is_only_time, without_time
from lazarus.corpus.tables.units.scale import read_scale, without_scale
from lazarus.corpus.tables.vocabulary import any_of, words

_MEMBERS, _SUBJECTS = words("members"), words("subjects")
_QUALIFIER = re.compile(
    rf"{any_of('basis').pattern}|{words('measures')['change_column'].pattern}"
    r"|\b(?:un)?audited\b|\bas reported\b|\bu\.s\. gaap\b|\bgaap\b"
    r"|\b(?:high|low|m(?:ax|in)$|actual|core|percent(?:age)?|dollars?|notes?$)\b"
    r"|\bin (?:thous|mill)\w+|\b(?:u\.?s\.?|[acsr]|hk|nt|cdn) ?\$|[%$]",
    re.IGNORECASE,
)
_SHARE_OF = re.compile(r"(?:%|percent\w*) (?:of|to)\b.*", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*\)?|[®™]")
_TAIL = re.compile(
    r", net\b| [-–—] |:| (?:of|from|for|on|in|to|by|at|before|after|per|with|attributable)\b"
)
_AROUND_NAME = re.compile(r"^(?:sub)?total\W+|\W+(?:segment|total|region)s?$", re.IGNORECASE)
_NAME = r"[A-Z][\w&-]+(?:(?: and| &|,)? [A-Z][\w&-]+){0,5}"
_IN_LEAD = re.compile(
    rf"\b(?:our|the|in|of|for) ({_NAME}) (?:reportable |business |operating )?segment\b"
    rf"|\bresults (?:of|for) (?!Operations|[A-Z][a-z]+ \d|Fiscal)({_NAME})(?= for| were| are)"
)
_LONGEST_NAME, _LONGEST_SUBJECT = 8, 12


def _bare(text: str) -> str:
    return " ".join(_ASIDE.sub(" ", text).split()).replace(" ,", ",").strip(" ,:;/-–—*")


@lru_cache(maxsize=1 << 13)
def is_line(text: str) -> bool:
    """Whether it names a line, as "Cost of sales" does and "Asset Management" does not."""
    phrase = _TAIL.split(_bare(text).lower())[0]
    last_words = (part.rpartition(" ")[2] for part in re.split(r", | and | & |/", phrase))
    *others, last = map(_MEMBERS["line"].fullmatch, last_words)
    return bool(last or (any(others) and " and " in phrase))


def mentions_line(text: str) -> bool:
    return bool(_MEMBERS["line"].search(text))


@lru_cache(maxsize=1 << 13)
def as_name(text: str) -> str:
    """ "Americas" for "Total Americas segment (1)"; "" for a line, a date or the whole."""
    name = any_name(text)
    return "" if is_line(name) else name


@lru_cache(maxsize=1 << 13)
def any_name(text: str) -> str:
    """The same, though it may read like a line, as the segment "Payments" does."""
    bare = _bare(text)
    name = _AROUND_NAME.sub("", bare)
    if _MEMBERS["whole"].search(bare) or is_only_time(name):
        return ""
    return name if name.count(" ") < _LONGEST_NAME and any(map(str.isalpha, name)) else ""


def segment_in(lead: str) -> tuple[str, ...]:
    """The one part that a sentence such as "Results for our Checks segment were" is about."""
    named = {found[1] or found[2] for found in _IN_LEAD.finditer(lead)}
    return tuple(named) if len(named) == 1 else ()


def name_key(name: str) -> str:
    """What is left to compare of two spellings of a name."""
    return "".join(filter(str.isalnum, name.lower().replace("&", "and")))


@lru_cache(maxsize=1 << 12)
def beside_time(heading: str) -> str:
    """What a column's heading says besides its period, its unit, its measure and its basis."""
    named = _SHARE_OF.sub("", without_scale(heading))
    rest = _bare(_QUALIFIER.sub(" ", _bare(without_time(named))))
    return rest if sum(map(str.isalpha, rest)) > 1 and rest.lower() != "as" else ""


@lru_cache(maxsize=1 << 10)
def subject_of(caption: str) -> str:
    """ "Net sales" for "The following table shows net sales by region:"; "" if it names no line."""
    text = _SUBJECTS["opener"].sub("", _bare(without_scale(caption))).strip()
    text = _SUBJECTS["closer"].split(_SUBJECTS["article"].sub("", text))[0].strip(" ,.:")
    named = text.count(" ") < _LONGEST_SUBJECT and mentions_line(text) and not read_scale(text).note
    return text[0].upper() + text[1:] if named else ""


def rolled_forward(subject: str) -> str:
    """ "Goodwill" for "Changes in goodwill", which is what the table's balances are of."""
    line = _SUBJECTS["activity"].sub("", subject).strip()
    return line[:1].upper() + line[1:]
