"""The reasoner for questions that ask which companies meet a test."""

from dataclasses import dataclass

from lazarus.analyst.screens.by_currency import asks_for_currency, screen_currencies
from lazarus.analyst.screens.by_disclosure import screen_disclosures
from lazarus.analyst.screens.by_figure import screen_figures
from lazarus.analyst.screens.conditions import read_screen
from lazarus.analyst.screens.results import Results, propose
from lazarus.analyst.screens.topics import asks_for_mentions, read_topic, standard_topic
from lazarus.analyst.screens.universe import Universe, find_universe
from lazarus.analyst.screens.vocabulary import DISCLOSING, stem_of
from lazarus.finance.catalogue import Catalogue
from lazarus.question.request import MOST_TOKENS, Request
from lazarus.question.tokens import has, read_tokens
from lazarus.store.view import CorpusView
from lazarus.values.answer import Proposal

_COMPARING = ("higher", "lower", "better", "worse", "faster", "slower", "rank")


@dataclass(frozen=True)
class Screener:
    catalogue: Catalogue

    def __call__(self, request: Request, corpus: CorpusView) -> Proposal | None:
        """None for a question that is no screen."""
        # A word that is searched for must not be corrected into one of the catalogue's.
        tokens = read_tokens(request.text, request.scope, self.catalogue, lambda _: True)
        universe = find_universe(tokens, corpus) if len(tokens) <= MOST_TOKENS else None
        results = universe and self._screen(universe, request, corpus)
        return propose(results, universe) if universe and results else None

    def _screen(self, universe: Universe, request: Request, corpus: CorpusView) -> Results | None:
        test, companies = universe.test, universe.companies
        if asks_for_currency(test):
            return screen_currencies(test, companies, corpus, self.catalogue)
        topic, is_mention = standard_topic(test, request.text), asks_for_mentions(test)
        if universe.is_named and has(test, *_COMPARING) and not has(test, "number"):
            return None  # a comparison of the companies named, which shows them all
        is_of_figures = has(test, "number") or not (topic or is_mention)
        if is_of_figures and (
            screen := read_screen(test, self.catalogue, plural=universe.is_plural)
        ):
            return screen_figures(screen, companies, request, corpus, self.catalogue)
        if not topic and (universe.is_plural or any(stem_of(t) in DISCLOSING for t in test)):
            topic = (
                None
                if has(test, *_COMPARING, "number") and not is_mention
                else read_topic(test, request.text)
            )
        return screen_disclosures(topic, companies, request.scope, corpus) if topic else None
