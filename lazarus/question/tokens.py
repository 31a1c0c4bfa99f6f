"""A question as a run of tokens: companies, periods, numbers, catalogue phrases and words."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA, Hamming

from lazarus.finance.catalogue import Catalogue
from lazarus.finance.concepts import Concept
from lazarus.finance.dates import MONTH
from lazarus.finance.quantities import Quantity, find_quantities
from lazarus.question.companies.everyday import everyday_words
from lazarus.text.function_words import FUNCTION_WORDS, PREPOSITIONS
from lazarus.text.spelt_numbers import count_of, spelt
from lazarus.text.words import Key, Word, is_possessive, phrase_key, split_words
from lazarus.values.search import Scope

Span = tuple[int, int]
_MARKS = {".": "stop", "?": "stop", "!": "stop", ";": "stop", ":": "colon", ",": "comma"}
_MARKS |= {"-": "dash", "(": "open", ")": "close"}
_COUNT = rf"(?P<count>\d{{1,3}}|{spelt(0, 12)})"
#: A number that counts periods or decimal places, and is no operand.
_COUNTS = {
    role: re.compile(pattern, re.IGNORECASE)
    for role, pattern in {
        "decimals": rf"\b{_COUNT}[\s-]*(?:decimals?(?: (?:place|point|digit)s?)?|d\.?p|places?)\b",
        "page": rf"\b(?:on )?(?:page|p\.) ?{_COUNT}\b",
        "years": rf"\b{_COUNT}[\s-]*(?:(?:fiscal|full|calendar)\s+)?(?:years?|yrs?|y|fys)\b"
        r"(?: (?:earlier|ago|before that)\b)?",
        "quarters": rf"\b{_COUNT}[\s-]*(?:(?:fiscal|reported)\s+)?(?:quarters|qtrs|qs)\b",
        "months": r"(?:(?<=last )|(?<=past )|(?<=trailing )|\b(?=\w+ months (?:through|to|end)))"
        rf"{_COUNT}[\s-]*months?\b",
        "last_days": rf"(?:(?<=last )|(?<=past )|(?<=trailing )){_COUNT}[\s-]*days\b",
    }.items()
}
#: The name may have been matched without the stop of its "Corp.".
_POSSESSIVE = re.compile(r"\.?['’]s")
#: Elsewhere "one" and "two" are only words.
_SPELT_OPERAND = re.compile(
    r"\bone(?= (?:minus|less|plus)\b)|(?<=divided by )(?:two|three|four|five)\b(?![\s-]+years?)",
    re.IGNORECASE,
)
#: A column of a maturity table.
_BAND = re.compile(
    r"(?:(?:less|more) than|within|after|over) (?:1|one|5|five) years?|1 year or less"
    r"|[1-4] ?(?:-|to) ?[3-5] years",
    re.IGNORECASE,
)
#: A filing restates every period for a split, so its newest print is the one meant.
_SPLIT_BASIS = re.compile(
    r"\b(?P<on>on (?:the|an?) (?:basis )?)?"
    r"(?:(?:adjust\w*|restated|accounting) for|after(?: giving effect to)?|post|reflecting)[ -]"
    r"(?:(?:the|its|a|that) )?(?:(?:\w+ )?20\d\d )?(?:\w+(?:[- ]for[- ]|:)\w+ )?"
    r"(?:(?:reverse|forward)[ -])?(?:(?:stock|share)[ -])?split\b(?![- ]off)"
    r"(?(on)(?: share count| shares)?)",
    re.IGNORECASE,
)
#: Our formulas assume the first, and the filings give the second: "a June year-end".
_CONVENTION = re.compile(
    rf"(?i)\b365[- ]day (?:year|basis)|(?<=\ba ){MONTH}(?: \d\d)? (?:fiscal year|year[- ]end|fye)\b"
)
_QUOTED, _SPACED = re.compile(r'"[^"]{1,200}"'), re.compile(r'[^\s"]+')
_CONTRACTED = re.compile(r"(i|we|you|they)['’](?:m|re|ve|d|ll)", re.IGNORECASE)
_OTHER_SIDES = ("loss", "deficit", "benefit", "decrease")
_OWED = ("payment", "commitment", "obligation", "rent", "rental", "royalty", "requirement")
_WISHES = ("need", "want")
_SHORTEST_CORRECTED = 5
_SHORT_FORMS = frozenset({"adj", "avg", "wtd", "approx", "op", "oper", "incl", "excl", "ex", "dil"})
_NO_NAMES = frozenset({"company", "period", "measure", "function", "number", "by_segment", "form"})
#: The roles of the tokens that name a line.
NAMING = frozenset({"word", "qualifier", "term", "measure"})
BREAKDOWNS = frozenset({"by_segment", "by_region", "by_product"})
ARITHMETIC = frozenset({"plus", "minus", "times", "over"})


@dataclass(frozen=True, slots=True)
class Token:
    #: A role of phrases.toml, a kind of punctuation, "function" for a function word, or "word".
    role: str
    keys: Key
    start: int
    end: int
    #: As typed.
    text: str = ""
    #: The company, period, quantity, count, measure or assessment, for those roles.
    value: Any = None
    #: Whether it is written as a name is: with a capital that no sentence or title accounts for.
    is_name: bool = False

    @property
    def key(self) -> str:
        return " ".join(self.keys)

    @property
    def is_content(self) -> bool:
        return self.role in NAMING or self.role == "number"


def has(tokens: Sequence[Token], *roles: str) -> bool:
    return any(token.role in roles for token in tokens)


def has_content(tokens: Sequence[Token]) -> bool:
    return any(token.is_content for token in tokens)


def may_be_name(token: Token) -> bool:
    """A capital says nothing of a sentence's first word, unless that is no everyday word."""
    is_rare = token.text.istitle() and token.key not in everyday_words() and token.key[-3:] != "ing"
    return token.role == "word" and (token.is_name or is_rare)


def as_name(token: Token, parts: Container[Key] = ()) -> Token:
    """A segment may be called by a word that elsewhere narrows nothing, as "Business" is.

    Its capital shows that, or its being among the company's `parts`.
    """
    is_name = token.keys in parts or (token.is_name and not token.text.isupper())
    if token.role != "filler" or not is_name:
        return token
    return replace(token, role="word", text=token.text.title(), is_name=True)


def values(tokens: Sequence[Token], role: str) -> list[Any]:
    return [token.value for token in tokens if token.role == role]


def read_tokens(
    text: str, scope: Scope, catalogue: Catalogue, is_printed: Callable[[str], bool]
) -> list[Token]:
    """`is_printed` says whether the filings use a word, which tells a rare one from a typo."""
    tokens: list[Token] = []
    at = 0
    for token in (*_fixed(text, scope, catalogue), Token("stop", (), len(text), len(text))):
        words = [Word(w.key, w.start + at, w.end + at) for w in split_words(text[at : token.start])]
        words = [_corrected(word, catalogue, is_printed) for word in _expanded(words, catalogue)]
        tokens += [*_phrases(words, text, catalogue), token]
        at = token.end
    tokens = _with_names(_with_short_forms([*_without_rest_of_name(tokens)]))
    return list(_in_context([*_with_speaker(tokens)]))


def _with_speaker(tokens: Sequence[Token]) -> Iterator[Token]:
    """With the "I" that a hurried asker leaves out: "Need it by noon"."""
    for before, token in zip([None, *tokens], tokens, strict=False):
        opens = before is None or before.role in ("stop", "comma", "dash", "colon", "open")
        if opens and token.text.lower() in _WISHES:
            yield Token("function", ("i",), token.start, token.start)
        yield token


def _with_short_forms(tokens: Sequence[Token]) -> list[Token]:
    """ "P&C", "P/E" and "Prime+" are one word each, and the point of "adj." ends no sentence."""
    joined: list[Token] = []
    for token in tokens:
        left, mark = joined[-2:] if len(joined) > 1 else (token, token)
        is_glued = left.end == mark.start and mark.end == token.start and mark.text in ("&", "/")
        if is_glued and len(left.text + token.text) < 4 and (left.text + token.text).isalpha():
            text = left.text + mark.text + token.text
            joined[-2:] = [Token("word", phrase_key(text), left.start, token.end, text)]
        elif not (joined and _ends_word(token, joined[-1])):
            joined.append(token)
    return joined


def _ends_word(mark: Token, word: Token) -> bool:
    is_brand = (
        word.role in ("word", "company") and word.end == mark.start and word.text[0].isupper()
    )
    return (mark.text == "+" and is_brand) or (
        mark.text == "." and word.text.lower() in _SHORT_FORMS
    )


def _without_rest_of_name(tokens: Sequence[Token]) -> Iterator[Token]:
    """A misspelt word of a company's name, after the part that named it, names no line."""
    for before, token in zip([None, *tokens], tokens, strict=False):
        is_open = before and before.role == "company" and not is_possessive(before.text)
        name = set(phrase_key(before.value.name)) - set(before.keys) if before and is_open else ()
        is_rest = token.role == "word" and len(token.text) >= _SHORTEST_CORRECTED - 1
        if not (is_rest and any(OSA.distance(token.key, word) < 2 for word in name)):
            yield token


def _in_context(tokens: Sequence[Token]) -> Iterator[Token]:
    """Each token with the role that its neighbours give it."""
    for at, token in enumerate(tokens):
        if token.role == "share" and token.text.lower() == "shares of":
            yield replace(token, role="word", keys=("share",), text="shares")
        else:
            role = _role_between(tokens[max(0, at - 1) : at], token, tokens[at + 1 :])
            yield replace(token, role=role) if role else token


def _role_between(before: Sequence[Token], token: Token, after: Sequence[Token]) -> str | None:
    following = after[0].key if after else ""
    is_asked = any(t.key in ("what", "which") for t in before)
    if following == "of" and token.key in ("part", "in percent"):
        return "share" if is_asked or token.key != "part" else None
    if following == "of" and token.key == "how much":
        return "share" if has(after, "percent") else None
    if token.key == "portion of" and has_content(before):
        return "function"  # "the current portion of debt" is an amount
    if _is_noun(before, token, after):
        return "word"
    if token.key == "/" and following in _OTHER_SIDES and before and before[0].end == token.start:
        return "function"  # "gains/losses"
    noun = next((t for t in after if t.key != "net"), token)
    is_paid = token.key == "paid" and noun.role in ("word", "term") and not noun.is_name
    if is_paid or (token.key == "minimum" and any(t.key in _OWED for t in after[:4])):
        return "word"  # "paid subscribers", "minimum lease payments"
    if token.key == "less" and following in PREPOSITIONS:
        return "lower"  # "spent less on"
    # Between two measures, "after" subtracts and "before" adds back: "cash flow after capex".
    cost = after[0].value if has(before, "measure") and has(after[:1], "measure") else None
    if isinstance(cost, Concept) and cost.sign == "spending" and "tax" not in cost.name:
        return {"after": "minus", "before": "plus"}.get(token.key)
    return None


def _is_noun(before: Sequence[Token], token: Token, after: Sequence[Token]) -> bool:
    """Whether a word of the catalogue's has another sense here, which a row may print."""
    text = token.text.lower()
    if token.role in ("opening", "closing"):
        return text.endswith("ings")  # "store openings"
    if text == "compute":  # "cloud compute revenue"
        return has(after[:1], "measure") and has(before, "word", "company")
    # Only "financials" stands for the statements, and only "equity" for the balance.
    is_adjective = token.role == "filler" and text == "financial" and has_content(after[:1])
    return is_adjective or text == "equities"


def _with_names(tokens: Sequence[Token]) -> list[Token]:
    """A word of the catalogue's is only a word inside a name: "Greater China", "Data Center"."""
    small = [token.text for token in tokens[1:] if token.role == "function" and token.key != "i"]
    if sum(text[:1].isupper() for text in small) > max(1, len(small) / 2):
        return list(tokens)
    marked: list[Token] = []
    for token in tokens:
        opens = not marked or marked[-1].role in ("stop", "colon", "dash", "open")
        has_capital = not token.text[opens:].islower() and any(map(str.isalpha, token.text[opens:]))
        marked.append(replace(token, is_name=has_capital and token.role not in _NO_NAMES))
    for at, token in enumerate(marked):
        beside = [*marked[max(0, at - 1) : at], *marked[at + 1 : at + 2]]
        is_inside = any(t.is_name and t.role == "word" for t in beside) or has(
            beside[-1:], "by_segment"
        )
        is_inside = is_inside or any(t.is_name and t.role == token.role == "filler" for t in beside)
        is_inside = is_inside or (token.role == "hint" and at > 0 and beside[0].role == "excluding")
        if token.is_name and token.text.istitle() and is_inside and token.role not in NAMING:
            marked[at] = replace(token, role="word")
        elif _is_in_brand(token, beside, marked):
            marked[at] = replace(token, role="word", value=None, is_name=True)
    return marked


def _is_in_brand(token: Token, beside: Sequence[Token], tokens: Sequence[Token]) -> bool:
    """The "Cash" of "Cash Box revenue" is no line, since another is named."""
    is_titled = token.role == "measure" and len(token.keys) == 1 and token.text.istitle()
    others = [t for t in tokens if t.role in ("measure", "count") and not t.text.istitle()]
    is_joined = any(t.is_name and t.role == "word" and t.text.istitle() for t in beside)
    return is_titled and is_joined and bool(others)


def _expanded(words: Sequence[Word], catalogue: Catalogue) -> Iterator[Word]:
    """With each alias replaced by the words that it stands for."""
    keys, at = [word.key for word in words], 0
    while at < len(words):
        end, meaning = catalogue.alias_index.longest(keys, at) or (at + 1, (keys[at],))
        yield from (Word(key, words[at].start, words[end - 1].end) for key in meaning)
        at = end


def _corrected(word: Word, catalogue: Catalogue, is_printed: Callable[[str], bool]) -> Word:
    key, known = word.key, catalogue.vocabulary
    if len(key) < _SHORTEST_CORRECTED or not key.isalpha() or key in known:
        return word
    if key in FUNCTION_WORDS or key in everyday_words():
        return word
    reach = 1 if len(key) < 9 else 2
    near = process.extractOne(key, list(known), scorer=OSA.distance, score_cutoff=reach)
    if near is None or near[0][0] != key[0] or is_printed(key):
        return word
    # One letter for another often makes another verb: "filling" is no typo for "falling".
    is_verb = key.endswith(("ing", "ed")) and Hamming.distance(key, near[0]) == 1
    return word if is_verb and len(key) == len(near[0]) else word._replace(key=near[0])


def _phrases(words: Sequence[Word], text: str, catalogue: Catalogue) -> Iterator[Token]:
    keys, at = [word.key for word in words], 0
    while at < len(words):
        if contracted := _CONTRACTED.fullmatch(text, words[at].start, words[at].end):
            keys[at] = contracted[1].lower()
        end, role, value = _phrase_at(keys, at, catalogue)
        start, stop = words[at].start, words[end - 1].end
        spelt = tuple(key for key in keys[at:end] if key != "," or role == "comma")
        yield Token(role, spelt, start, stop, text[start:stop], value)
        at = end


def _phrase_at(keys: Sequence[str], at: int, catalogue: Catalogue) -> tuple[int, str, Any]:
    """Where the longest phrase that starts here ends, with its role and its entry."""
    key = keys[at]
    plain = "word" if key[0].isalnum() and key not in FUNCTION_WORDS else "function"
    end, (role, value) = catalogue.role_index.longest(keys, at) or (
        at + 1,
        (_MARKS.get(key, plain), None),
    )
    if keys[at:end] == ["and", "other"] and catalogue.index.longest(keys, at + 1):
        end, role = at + 1, "and"  # "goodwill and other intangible assets" are two lines
    if key == "to" and (catalogue.index.longest(keys, at + 1) or (0,))[0] > end:
        end, role = at + 1, plain  # "debt to shareholders' equity"
    named = catalogue.index.longest(keys, at)
    if named and at > 1 and keys[at - 1] in ("to", "/") and keys[named[0] - 1] == "ratio":
        # The last word of "liabilities to equity ratio" is no part of an "equity ratio".
        shorter = catalogue.index.longest(keys[: named[0] - 1], at)
        named = shorter if shorter and shorter[0] == named[0] - 1 else named
    return (named[0], "measure", named[1]) if named and named[0] >= end else (end, role, value)


def _fixed(text: str, scope: Scope, catalogue: Catalogue) -> list[Token]:
    """Tokens that are found in the text itself. Of two that overlap, the first is kept."""
    found: list[tuple[str, Span, Any]] = [
        *_quoted(text),
        *(("restated", found.span(), None) for found in _SPLIT_BASIS.finditer(text)),
        *(
            ("company", _with_possessive(span, text), company)
            for company in scope.companies
            for span in company.spans
        ),
        *(("period", _with_possessive(period.span, text), period) for period in scope.periods),
    ]
    numbers = list(_numbers(text))
    # The digits of "debt due within 1 year" are part of its name.
    named = bytearray(len(text))
    for start, end in (m.span for m in catalogue.mentioned(text)) if numbers else ():
        named[start:end] = b"\x01" * (end - start)
    found += [number for number in numbers if not any(named[slice(*number[1])])]
    tokens, taken = [], bytearray(len(text))
    for role, (start, end), value in found:
        if not any(taken[start:end]):
            taken[start:end] = b"\x01" * (end - start)
            written = text[start:end]
            tokens.append(Token(role, phrase_key(written), start, end, written, value))
    return sorted(tokens, key=lambda token: token.start)


def _quoted(text: str) -> Iterator[tuple[str, Span, Any]]:
    """Beside a page number, words in quotation marks are a row's, and none is an operator."""
    for quoted in _QUOTED.finditer(text) if _COUNTS["page"].search(text) else ():
        yield from (("term", word.span(), None) for word in _SPACED.finditer(text, *quoted.span()))


def _numbers(text: str) -> Iterator[tuple[str, Span, Any]]:
    yield from (("term", found.span(), None) for found in _BAND.finditer(text))
    yield from (("filler", found.span(), None) for found in _CONVENTION.finditer(text))
    for role, pattern in _COUNTS.items():
        yield from ((role, m.span(), count_of(m["count"])) for m in pattern.finditer(text))
    yield from (("number", _digits_span(q, text), q) for q in find_quantities(text))
    for found in _SPELT_OPERAND.finditer(text):
        yield "number", found.span(), find_quantities(str(count_of(found[0])))[0]


def _with_possessive(span: Span, text: str) -> Span:
    found = _POSSESSIVE.match(text, span[1])
    return span[0], found.end() if found else span[1]


def _digits_span(quantity: Quantity, text: str) -> Span:
    """In a question, brackets and dashes are arithmetic, and do not mark a negative figure."""
    start, end = quantity.span
    written = text[start:end].removesuffix(" times")  # "365 times payables" multiplies
    return start + len(written) - len(written.lstrip("(-− ")), start + len(written.rstrip(") "))
