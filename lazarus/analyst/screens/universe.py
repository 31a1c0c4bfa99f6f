"""Whether a question is a screen, which companies it runs over, and the words of its test."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lazarus.analyst.screens.vocabulary import DISCLOSING, FRAMING, MENTIONING, UNIVERSE, stem_of
from lazarus.question.companies.directory import Company, directory_of
from lazarus.question.tokens import Token, has, values
from lazarus.store.view import CorpusView
from lazarus.text.function_words import AUXILIARIES, DETERMINERS

_ANYONE = ("anyone", "anybody")
_ALL_OF_THEM = ("coverage", "universe", "portfolio", "watchlist")
_SCREENING = ("screen", "screening")
_BEFORE_A_LIST = ("of", "among", "amongst", "between", "across", "screen", ":")
COMPARING = ("higher", "lower", "better", "worse", "faster", "slower", "rank")
_LINKS = ("company", "and", "comma", "versus")


@dataclass(frozen=True)
class Universe:
    companies: tuple[Company, ...]
    #: What is asked of each company.
    test: tuple[Token, ...]
    #: Whether the question names the companies, and those that it names and the corpus lacks.
    is_named: bool = False
    missing: tuple[str, ...] = ()
    #: Words that narrow the companies and cannot be applied, as in "which tech companies".
    narrowing: tuple[str, ...] = ()
    #: Whether it asks for "companies", and not for one company.
    is_plural: bool = False


def find_universe(tokens: Sequence[Token], corpus: CorpusView) -> Universe | None:
    """None where the question is about one company, or asks for no companies."""
    directory, tokens = directory_of(corpus), list(_as_words(tokens))
    if (listed := _listed(tokens)) is not None:
        mentions = values(tokens[listed], "company")
        owners = (directory.owner(one.filings[0].sha256) for one in mentions if one.filings)
        test = [
            t for t in (*tokens[: listed.start], *tokens[listed.stop :]) if t.key not in UNIVERSE
        ]
        missing = tuple(mention.name for mention in mentions if not mention.filings)
        return Universe(tuple(dict.fromkeys(filter(None, owners))), (*test,), True, missing)
    asking = [at for at in range(len(tokens)) if _asks_for_companies(tokens, at)]
    if not asking:
        return None
    # What stands before "…: whose sales fell?" is only the screen's title.
    opening = (at for at in asking if has(tokens[at - 1 : at], "colon"))
    at = next((at for at in opening if tokens[at].role == "which"), asking[0])
    word = tokens[at]
    is_plural = word.key in UNIVERSE and word.text.lower().endswith("s")
    is_plural = is_plural or any(token.key in _ALL_OF_THEM for token in tokens[at : at + 4])
    start = max((n + 1 for n in range(at) if tokens[n].role in ("stop", "colon")), default=0)
    before, after = tokens[start:at], tokens[at + 1 :]
    after = after[word.key in _ALL_OF_THEM and after[0].key == "list" :]
    if len(directory.companies) < 2 - is_plural or _is_about_one(before, after):
        return None
    narrowing = [
        t.text
        for t in before[1:][-1:]
        if t.role in ("word", "company") and stem_of(t) not in FRAMING
    ]
    narrowing += [] if UNIVERSE.get(word.key, True) else [word.text]
    kept = [
        token
        for token in before
        if token.role not in ("word", "company") or token.key == "profitable"
    ]
    is_choice = {"which", "of"} <= {token.key for token in before}
    # A company is no match for naming itself.
    topics = {mention.name for mention in values(after, "company")}
    return Universe(
        tuple(one for one in directory.companies if one.name not in topics),
        (
            *kept,
            *(token for token in after if not (token.key in UNIVERSE and token.role == "filler")),
        ),
        narrowing=tuple(text for text in narrowing if text.lower() != "profitable"),
        is_plural=is_plural and not (is_choice and has(after, *COMPARING)),
    )


def _as_words(tokens: Sequence[Token]) -> Iterator[Token]:
    """With the word for the companies standing alone: "tech companies" is no company's name."""
    for at, token in enumerate(tokens):
        is_unknown = token.role == "company" and not token.value.filings
        is_verb = at == 0 and (
            token.key in _SCREENING or any(t.key in DETERMINERS for t in tokens[1:2])
        )
        is_verb = is_verb or token.text.islower()
        if is_unknown and (token.keys[-1] in UNIVERSE or token.key in _ANYONE or is_verb):
            for key, text in zip(token.keys, token.text.split(), strict=False):
                yield Token("word", (key,), token.start, token.end, text)
        elif token.role == "which" and token.keys[-1] in UNIVERSE:  # "what companies"
            yield replace(token, keys=token.keys[:1], text=token.text.split()[0])
            yield replace(token, role="word", keys=token.keys[-1:], text=token.text.split()[-1])
        elif _is_filings(token) and has(tokens[max(0, at - 3) : at], "which"):
            yield replace(token, role="word", keys=("company",), text="companies")
        else:
            yield token


def _is_filings(token: Token) -> bool:
    return (token.role == "form" or token.key == "filing") and token.text.lower().endswith("s")


def _listed(tokens: Sequence[Token]) -> slice | None:
    """The run of names in "which of Acme, Bolt and Cog ..." or "among Acme and Bolt, who ..."."""
    if not (has(tokens, "which") or any(token.key in ("any", "screen") for token in tokens)):
        return None
    for start in range(1, len(tokens)):
        if tokens[start].role == "company" and tokens[start - 1].key in _BEFORE_A_LIST:
            stop = next(
                (n for n in range(start, len(tokens)) if tokens[n].role not in _LINKS), None
            )
            if len(values(tokens[start:stop], "company")) > 1:
                return slice(start, len(tokens) if stop is None else stop)
    return None


def _asks_for_companies(tokens: Sequence[Token], at: int) -> bool:
    token, before = tokens[at], [t.key for t in tokens[max(0, at - 3) : at]]
    if token.key in ("who", "whose", *_ANYONE):
        opens = not any(t.is_content for t in tokens[max(0, at - 1) : at])
        # "Who audits Acme" is about Acme, and "who is audited by Acme" is not.
        is_topic = any(stem_of(t) in MENTIONING or t.key == "by" for t in tokens[at : at + 4])
        return opens and (is_topic or not has(tokens, "company"))
    if (token.key == "rank" and at == 0) or (token.key == "screen" and at < 2):
        return not any(other.key in UNIVERSE or other.role == "company" for other in tokens[:6])
    if token.key in _ALL_OF_THEM and before[-1:] in (["our"], ["the"], ["my"]):
        return not has(tokens, "company")
    if token.key not in UNIVERSE:
        return False
    if not token.text.lower().endswith("s") or token.text.endswith(("'s", "’s", "ss")):
        is_ranked = has(tokens[max(0, at - 2) : at], "higher", "lower", "faster")
        is_asked = not {"which", "any", "every", "what"}.isdisjoint(before[-2:])
        return (is_asked and before[-1] != "the") or (is_ranked and not has(tokens, "company"))
    return (
        (UNIVERSE[token.key] and token.key != "stock")
        or not has(tokens, "company")
        or "which" in before
    )


def _is_about_one(before: Sequence[Token], after: Sequence[Token]) -> bool:
    """As "which companies did Acme buy" is, and "which companies name Acme as a rival" is not."""
    if has(before, "company"):
        return any(t.value.filings or t is not before[-1] for t in before if t.role == "company")
    for at, token in enumerate(after):
        if token.role == "company":
            is_subject = at > 0 and after[at - 1].key in AUXILIARIES - {"have", "has"}
            is_topic = any(stem_of(other) in DISCLOSING for other in after[:at])
            return is_subject or (bool(token.value.filings) and not is_topic)
    return False
