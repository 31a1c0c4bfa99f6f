"""The reasoner for questions that ask which companies meet a test."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from lazarus.analyst.analyst import Analyst
from lazarus.analyst.screens.by_currency import asks_for_currency, screen_currencies
from lazarus.analyst.screens.by_disclosure import screen_disclosures
from lazarus.analyst.screens.by_figure import screen_figures
from lazarus.analyst.screens.by_year_end import asked_year_end, screen_year_ends
from lazarus.analyst.screens.conditions import read_screen
from lazarus.analyst.screens.results import Results, propose
from lazarus.analyst.screens.topics import asks_for_mentions, read_topic, standard_topic
from lazarus.analyst.screens.universe import COMPARING, Universe, find_universe
from lazarus.analyst.screens.vocabulary import DENIALS, DISCLOSING, stem_of
from lazarus.question.request import MOST_TOKENS, Request
from lazarus.question.tokens import Token, has, read_tokens
from lazarus.store.view import CorpusView
from lazarus.values.answer import Proposal


@dataclass(frozen=True)
class Screener:
    analyst: Analyst

    def __call__(self, request: Request, corpus: CorpusView) -> Proposal | None:
        """None for a question that is no screen."""
        # A word that is searched for must not be corrected into one of the catalogue's.
        tokens = read_tokens(request.text, request.scope, self.analyst.catalogue, lambda _: True)
        if len(tokens) > MOST_TOKENS:
            return None
        asked = list(_with_asides_closed([*_asked(tokens, request)], request.text))
        remarks = [token for token in tokens if token not in asked]
        # The test may stand in a sentence of its own, which reads as a remark.
        own = find_universe(asked, corpus)
        is_of_one = has(asked, "company") and not own
        for some in [asked, tokens] if remarks and not is_of_one else [asked]:
            universe = own if some is asked else find_universe(some, corpus)
            if universe and (results := self._screen(universe, request, corpus)):
                if some is asked and has(remarks, "number") and has(remarks, "measure"):
                    doubt = "a further test may have been taken for a remark"
                    results = replace(results, doubts=(*results.doubts, doubt))
                return propose(results, universe)
        return None

    def _screen(self, universe: Universe, request: Request, corpus: CorpusView) -> Results | None:
        test, companies, catalogue = universe.test, universe.companies, self.analyst.catalogue
        if asks_for_currency(test):
            return screen_currencies(test, companies, corpus, catalogue)
        if year_end := asked_year_end(test):
            return screen_year_ends(year_end, companies, corpus)
        topic, is_mention = standard_topic(test, request.text), asks_for_mentions(test)
        if is_mention and not topic and (worded := read_topic(test, request.text)):
            topic = worded if worded.takes_numbers else None
        if universe.is_named and has(test, *COMPARING) and not has(test, "number"):
            return None  # a comparison of the companies named, which shows them all
        is_of_figures = not (topic or is_mention) or (
            has(test, "number") and not (topic and topic.takes_numbers)
        )
        if is_of_figures and (screen := read_screen(test, catalogue, plural=universe.is_plural)):
            return screen_figures(screen, companies, request, corpus, self.analyst)
        is_open = universe.is_plural or any(stem_of(token) in DISCLOSING for token in test)
        if not topic and is_open and (is_mention or not has(test, *COMPARING, "number")):
            topic = read_topic(test, request.text)
        return screen_disclosures(topic, companies, request, corpus) if topic else None


def _asked(tokens: Sequence[Token], request: Request) -> Iterator[Token]:
    """Those in focus, and a clause of the same sentence that has a test: "while sales fell"."""

    def is_in_focus(token: Token) -> bool:
        return bool(request.focus[token.start : token.end].strip())

    for ends, grouped in groupby(tokens, lambda token: token.role == "stop"):
        sentence = list(grouped)
        asks = any(map(is_in_focus, sentence))
        for at, (kept, words) in enumerate(groupby(sentence, is_in_focus)):
            clause = list(words)
            if ends or kept or (asks and at and has(clause, "measure", "number")):
                yield from clause


def _with_asides_closed(tokens: Sequence[Token], text: str) -> Iterator[Token]:
    """The "no" of "cash (no deposits) over $1 billion" does not turn the test round."""
    rest = enumerate(tokens)
    for at, token in rest:
        if token.role == "open" and any(one.key in DENIALS for one in tokens[at + 1 : at + 2]):
            last = next((one for _, one in rest if one.role == "close"), tokens[-1])
            aside = text[token.end : last.start]
            yield Token("word", (aside,), token.start, last.end, aside)
        else:
            yield token
