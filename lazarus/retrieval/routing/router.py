"""The kind of question, and the search that it calls for."""

import re
from dataclasses import dataclass

from lazarus.retrieval.routing.query import Query
from lazarus.values.facts import Statement
from lazarus.values.search import Route

_COMPARES = re.compile(
    r"\b(?:compar(?:e|ed|ison)|versus|vs|than|between|among|highest|lowest|largest|smallest"
    r"|(?:bigg|larg|small|high|low)er|better|worse|biggest|most|least|best|worst)\b",
    re.IGNORECASE,
)
_ASKS_FIGURE = re.compile(r"\bhow (?:much|many|big|large)\b|\bamount\b", re.IGNORECASE)
#: Where in the results a statement goes that may or may not bear on the question.
_PLACE_OF_STATEMENTS: dict[Route, int] = {"lookup": 3, "comparison": 4, "open": 8}


@dataclass(frozen=True)
class Strategy:
    route: Route
    statements: tuple[Statement, ...]
    #: How many other results come before the statements.
    statements_after: int
    #: False where the statements settle the question, so that no model need be loaded.
    neural: bool


def choose_strategy(query: Query) -> Strategy:
    route = _route(query)
    implied = (concept.statement for concept in query.operands if concept.statement)
    statements = tuple(dict.fromkeys((*query.statements, *implied)))
    subjects = any(topic.role in ("name", "subject") for topic in query.topics)
    # A word or two that is not understood does not turn a formula into something else.
    formula = sum(topic.role == "measure" for topic in query.topics) > 2
    settled = bool(statements and route != "open" and (query.statements or formula or not subjects))
    return Strategy(route, statements, 0 if settled else _PLACE_OF_STATEMENTS[route], not settled)


def _route(query: Query) -> Route:
    asked, scope = query.asked, query.scope
    about_figures = query.operands or query.statements or _ASKS_FIGURE.search(asked)
    if query.request.shape == "words" or query.request.asks_why:
        return "open"
    periods = {(period.year, period.quarter) for period in scope.periods}
    several = len(periods) > 1 or any(period.through for period in scope.periods)
    if len(scope.companies) > 1 or several or _COMPARES.search(asked):
        return "comparison"
    return "lookup" if about_figures else "open"
