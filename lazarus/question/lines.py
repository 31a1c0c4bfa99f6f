"""The line that a run of tokens names: its words, where each stands, and its head measure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lazarus.finance.catalogue import Catalogue, Measure
from lazarus.finance.formulas import Formula, names_in
from lazarus.question.subject import Line, Standing, Wording
from lazarus.question.tokens import BREAKDOWNS, NAMING, Token, has, read_tokens, values
from lazarus.text.function_words import AUXILIARIES, DETERMINERS, PREPOSITIONS, PRONOUNS, SPEAKERS
from lazarus.text.stems import stem
from lazarus.text.words import is_possessive
from lazarus.values.search import Scope

#: Measures that name nothing once another is in sight, as in "cash spent on buybacks".
_WEAK = frozenset({"cash", "profit", "earning", "asset", "acquisition", "equity", "debt"})
#: Roles whose words narrow nothing, and may still be printed in the row.
_HINTS = BREAKDOWNS | {
    "hint", "spend", "paid", "total", "closing", "count", "percent", "due", "filler", "ratio",
    "both_terms", "opening",
}  # fmt: skip
#: What follows these says where a figure is from, and so always narrows it.
_PLACES = frozenset({"in", "from", "at", "on", "into"})
_PARTICLES = frozenset({"up", "out", "over", "through"})
_SELLING = ("sell", "sold", "bring in", "brought in", "pull in", "how big", "how large")
_PARTS = ("business", "unit", "brand")
#: Beside one of these, "left" says nothing more.
_REMAINING = ("capacity", "available", "availability", "remaining", "unused", "undrawn", "headroom")
_ASKERS = ("i", "we")
_SUBJECTS = frozenset({"it", "they", "company", "firm", "management"})


def read_line(tokens: Sequence[Token], catalogue: Catalogue, *, literal: bool = False) -> Line:
    """With `literal`, the words of operations are words of the line too: "average ticket"."""
    if literal:
        tokens = [_as_word(token) for token in tokens]
    tokens = _with_sales(_without_requests(tokens), catalogue)
    head = _head(tokens, catalogue)
    words = _as_a_part(list(_standings(tokens, head)), tokens)
    if any(key in _REMAINING for token in tokens for key in token.keys):
        words = [replace(w, standing="hint") if w.keys == ("left",) else w for w in words]
    return Line(
        words=_merged(words, head, catalogue),
        measure=head.value if head else None,
        opening=has(tokens, "opening") and not any(t.key in ("closing", "ending") for t in tokens),
        spending=has(tokens, "spend", "paid") and not any(t.key == "ratio" for t in tokens),
        both_terms=has(tokens, "both_terms"),
        due=next(iter(values(tokens, "due_year")), None),
        periods=tuple(values(tokens, "period")),
        companies=tuple({c.name: c for c in values(tokens, "company")}.values()),
    )


def read_phrase(phrase: str, catalogue: Catalogue) -> Line:
    """A phrase that names one line, and no company or period."""
    tokens = read_tokens(phrase, Scope((), (), ()), catalogue, lambda _: True)
    return read_line(tokens, catalogue, literal=True)


def aside_words(tokens: Sequence[Token]) -> tuple[Wording, ...]:
    """The words of a fragment that stands apart from the line, as in "net sales (Europe)"."""
    content = [token for token in tokens if token.is_content]
    # "The IC memo" is no name, and "adjusted interest cover" is no basis of this line's.
    is_talk = any(token.role == "word" and not token.is_name for token in content[:-1])
    narrows = bool(content) and (
        content[-1].role == "qualifier" or (content[-1].is_name and not is_talk)
    )
    kept = ("name", "hint") if narrows or has(tokens, *BREAKDOWNS) else ("hint",)
    words = _standings(tokens, None)
    return tuple(w if w.standing in kept else replace(w, standing="aside") for w in words)


def _without_requests(tokens: Sequence[Token]) -> list[Token]:
    """What the asker does or asks to be done, as in "I need" and "give me", names no line."""
    keys = ["", *(token.key for token in tokens), ""]
    own = [t for b, t, a in zip(keys, tokens, keys[2:], strict=False) if b in _ASKERS or a == "me"]
    # "Need Acme's revenue", "please confirm the total".
    verbs = _verbs(tokens)
    own += [t for b, t in zip(keys, tokens, strict=False) if t in verbs and b in ("", "please")]
    # "I would be grateful for Acme's revenue".
    owner = next((at for at, t in enumerate(tokens) if t.role in ("company", "measure")), 0)
    if set(keys[1:3]) & set(_ASKERS) and is_possessive(tokens[owner].text):
        own += tokens[:owner]
    return [token for token in tokens if token.role != "word" or token.is_name or token not in own]


def _as_a_part(words: list[Wording], tokens: Sequence[Token]) -> list[Wording]:
    """In "how much of Asia's sales was kites", it is the kites that a row must name."""
    links = [token.start for token in tokens if token.key in ("was", "were", "is", "are")]
    if not links or [token.key for token in tokens[:2]] != ["how much", "of"]:
        return words
    following = next((token for token in tokens if token.start > links[0]), None)
    if not (following and following.role == "word") or following.key.endswith("ed"):
        return words
    return [
        replace(word, standing="name" if word.span[0] > links[0] else "aside")
        if word.standing != "hint" and not word.measure
        else word
        for word in words
    ]


def _with_sales(tokens: Sequence[Token], catalogue: Catalogue) -> Sequence[Token]:
    """ "What did it sell in Europe?" and "how big is the ad business?" name sales by no noun."""
    verb = next((token for token in tokens if token.key in _SELLING), None)
    parts = (t.start for t in tokens if t.key in _PARTS or t.role in BREAKDOWNS)
    part = max(parts, default=0)
    nouns = [t for t in tokens if t.is_content and t is not verb and not t.is_name]
    is_part = not nouns or (
        nouns[-1].start < part
        and all(t.is_content for t in tokens if nouns[0].start <= t.start < part)
    )
    is_open = is_part and not has(tokens, "measure", "count")
    asks_which = tokens[0].key == "what" and has(tokens[1:2], "filler") if tokens else False
    is_whole = has(tokens, "company")
    if not (verb and is_open and (verb.role == "word" or (part and is_whole))) or asks_which:
        return tokens
    revenue = catalogue.measure("Revenues")
    sales = replace(verb, role="measure", keys=("sale",), text="sales", value=revenue)
    return [sales if token is verb else token for token in tokens]


def _as_word(token: Token) -> Token:
    worded = {"average", "margin", "ratio", "cover", "growth", "change", "up", "down", "difference"}
    worded |= {"higher", "lower", "cagr", "times", "days", "opening", "number", "years"}
    if token.role in worded:
        return replace(token, role="term", value=None)
    return (
        replace(token, role="hint") if token.role in ("over", "share", "minus", "plus") else token
    )


def _head(tokens: Sequence[Token], catalogue: Catalogue) -> Token | None:
    """The token of the line's measure. Words in any order may name one: "EPS, diluted"."""
    content = [token for token in tokens if token.role in NAMING]
    measures = [token for token in content if token.role == "measure"]
    strong = [token for token in measures if token.key not in _WEAK] or measures[-1:]
    verbs = [[role] for role in ("paid", "spend") if has(tokens, role)]
    endings = [[token.key] for token in tokens if token.key == "outstanding"]
    for naming in (content, strong):
        keys = [key for token in naming for key in token.keys]
        for verb in (*verbs, *endings, []):
            if (
                naming
                and (naming[1:] or verb)
                and (found := catalogue.in_any_order([*keys, *verb]))
            ):
                text = " ".join(token.text for token in naming)
                return Token("measure", tuple(keys), naming[0].start, naming[-1].end, text, found)
    is_spent = verbs or _verbs(tokens) or any(token.key == "from" for token in tokens)
    if not strong or (
        strong[0].key == "cash" and is_spent and set(content) - {*strong, *_verbs(tokens)}
    ):
        return None  # "how much cash did it pay for licences" is not about its cash
    # In "lease interest expense" the last noun is the head, and in "interest on debt" the first.
    if any(strong[0].end <= t.start < strong[-1].start and t.role == "function" for t in tokens):
        return strong[0]
    formulas = [token for token in strong if isinstance(token.value, Formula)]
    return formulas[0] if len(formulas) == 1 else strong[-1]


def _merged(words: list[Wording], head: Token | None, catalogue: Catalogue) -> tuple[Wording, ...]:
    """With the head as one wording, and as hints the words that only repeat it."""
    if head is None:
        return tuple(words)
    kept = [Wording(head.text, head.keys, "head", (head.start, head.end), head.value)]
    for word in words:
        is_inside = head.start <= word.span[0] < head.end and set(word.keys) <= set(head.keys)
        if not is_inside:
            kept.append(replace(word, standing="hint") if _repeats(word, head.value) else word)
    return tuple(sorted(kept, key=lambda word: word.span))


def _repeats(word: Wording, measure: Measure) -> bool:
    """Whether it is the measure again, a line of its formula, or the cash that was spent on it."""
    if word.measure is None:  # the "employ" of "how many people does it employ"
        named = (stem(key) for phrase in measure.phrases() for key in phrase.split())
        return word.standing == "verb" and stem(word.keys[0]) in named
    if isinstance(measure, Formula) and word.measure.key in names_in(measure.expression):
        return True
    return word.measure is measure or word.keys in (("cash",), ("profit",), ("earning",))


def _standings(tokens: Sequence[Token], head: Token | None) -> Iterator[Wording]:
    verbs = _verbs(tokens)
    chunks = _chunks([t if t not in verbs else replace(t, role="verb") for t in tokens])
    main = next((c for c in chunks if head and c[0].start < head.end <= c[-1].end), None)
    main = main or (chunks[0] if chunks and not head else [])
    standing: dict[Token, Standing] = dict.fromkeys(verbs, "verb")
    for chunk in chunks:
        before = [t.key for t in tokens if t.end <= chunk[0].start and t.key not in DETERMINERS]
        link = before[-1] if before else ""
        is_purpose = link == "for" and not chunk[-1].is_name and not has(chunk, "measure")
        for token in chunk:
            leads = chunk is main and not (head and token.start >= head.end)
            if token.role == "qualifier" or (token.is_name and not is_purpose):
                standing[token] = "name"
            else:
                is_place = link in _PLACES and chunk is not main
                standing[token] = "head" if leads or is_place else "attached"
    for token in tokens:
        place = standing.get(token) or ("hint" if token.role in _HINTS else None)
        place = (
            "hint" if token.key == "cash" and not (head and head.start == token.start) else place
        )
        if place and token.keys:
            measure = token.value if token.role == "measure" else None
            span, is_basis = (token.start, token.end), token.role == "qualifier"
            yield Wording(token.text, token.keys, place, span, measure, is_basis)


def _chunks(tokens: Sequence[Token]) -> list[list[Token]]:
    """The noun phrases: runs of naming words, which hints such as "segment" do not break."""
    chunks: list[list[Token]] = [[]]
    for token in tokens:
        if token.role in NAMING or token.role == "number":
            chunks[-1].append(token)
        elif token.role not in BREAKDOWNS | {"hint", "total", "and", "period", "filler"}:
            chunks.append([])
    return [chunk for chunk in chunks if chunk]


def _verbs(tokens: Sequence[Token]) -> list[Token]:
    """Words that stand where a verb or an adverb does: "did Acme book", "pull Acme's"."""
    found = []
    for at, token in enumerate(tokens):
        if token.role != "word":
            found += [token] * (token.role == "verb")
            continue
        asked = any(t.key in AUXILIARIES for t in tokens[:at])
        before = next((t for t in reversed(tokens[:at]) if not _is_adverb(t)), None)
        after = tokens[at + 1] if at + 1 < len(tokens) else None
        takes_object = after is not None and (
            after.role == "company" or after.key in DETERMINERS | PRONOUNS | SPEAKERS | _PARTICLES
        )
        opens = all(t in found or not (t.is_content or t.role == "count") for t in tokens[:at])
        follows_subject = before is not None and (
            before.key in {"i", "we", "you", "how"}
            or (asked and _is_subject(before) and _follows_auxiliary(tokens[:at]))
        )
        if not token.is_name and (_is_adverb(token) or follows_subject or (opens and takes_object)):
            found.append(token)
    return found


def _is_subject(token: Token) -> bool:
    is_named = token.role == "company" or token.key in _SUBJECTS or token.is_name
    return is_named and not is_possessive(token.text)


def _follows_auxiliary(before: Sequence[Token]) -> bool:
    """In "did Acme sell" a verb is to come, and in "what was Acme cloud revenue" it is not."""
    last = max(at for at, token in enumerate(before) if token.key in AUXILIARIES)
    if any(token.key in PREPOSITIONS for token in before[last:]) and has(before[last:], "filler"):
        return False  # it has come already: "did Acme book on its Bolt stake"
    return before[last].key not in ("is", "was", "are", "were") or _has_subject_first(before)


def _has_subject_first(tokens: Sequence[Token]) -> bool:
    """Whether the line is named ahead of the auxiliary, as in "how much debt is Acme carrying"."""
    at = next((at for at, token in enumerate(tokens) if token.key in AUXILIARIES), 0)
    return any(token.is_content for token in tokens[:at])


def _is_adverb(token: Token) -> bool:
    is_time = token.key in ("monthly", "daily", "weekly", "supply", "family", "multifamily")
    return token.role == "word" and not token.is_name and token.key.endswith("ly") and not is_time
