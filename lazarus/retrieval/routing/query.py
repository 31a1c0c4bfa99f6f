"""A question as search sees it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from lazarus.finance.catalogue import Catalogue, Measure
from lazarus.finance.concepts import Concept
from lazarus.finance.periods import find_periods
from lazarus.question.companies.everyday import finance_words, is_common
from lazarus.question.request import Request
from lazarus.retrieval.routing.places import UsualPlace, places_of
from lazarus.retrieval.routing.topics import (
    Span,
    Topic,
    find_names,
    measure_topic,
    pair_topics,
    period_topics,
    phrases_of,
    within,
    word_topics,
)
from lazarus.retrieval.routing.vocabulary import vocabulary
from lazarus.text.function_words import SPEAKERS, is_function_word
from lazarus.text.stems import stems, terms
from lazarus.text.words import phrase_key, split_words
from lazarus.values.facts import Statement
from lazarus.values.search import Scope

_FORM = re.compile(
    r"\b(?:form )?(?:10|8)[\s-]?[kq]s?\b|\b(?:annual|quarterly) report\b"
    r"|\b(?:earnings|press) release\b",
    re.IGNORECASE,
)
_ORDER = re.compile(r"\s*(?P<verb>\w+) (?:out|up|down|through)\b")
_NEGATED = re.compile(r"\b\w+n['’]t\b")
#: What stands before a company that the first one deals with, as against one it is compared with.
_OBJECT_OF = re.compile(
    r"\b(?:acquir\w+|acquisition of|buy(?:ing)?|bought|purchas\w+(?: of)?"
    r"|(?:pa(?:y|id)|offer\w*|bid)"
    r"\b.*\bfor|(?:merg\w+|deal|agreement|partner\w*|contract|dispute) with|su(?:e|ed|ing)"
    r"|(?:s(?:ell|old)|sales)\b.*\bto|stake in|invest\w* in|about|mention\w*)\s+$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Query:
    request: Request
    #: Its companies are those whose filings are meant, not those that they deal with.
    scope: Scope
    #: The question without the asker's reasons and remarks.
    asked: str
    #: That, as the neural models should read it: no company's name, and no shorthand.
    text: str
    topics: tuple[Topic, ...]
    #: The lines that its measures are made from.
    operands: tuple[Concept, ...]
    #: The statements that it names.
    statements: tuple[Statement, ...]
    places: tuple[UsualPlace, ...]

    @cached_property
    def is_of_whole_company(self) -> bool:
        """Whether it asks about measures alone, with no segment or product to narrow them."""
        return {topic.role for topic in self.topics if topic.essential} == {"measure"}

    @cached_property
    def stock_answers(self) -> tuple[UsualPlace, ...]:
        """The places whose usual sentences answer it, if it asks for nothing but those."""
        known = [place for place in self.places if place.answer]
        about = frozenset[str]().union(*(place.about for place in known))
        whole = all(about.issuperset(topic.key) for topic in self.topics if topic.essential)
        return tuple(known) if whole else ()

    def with_hints(self, hints: Iterable[str]) -> "Query":
        added = (Topic.of("", "extra", [(word,)], 0.4) for hint in hints for word in stems(hint))
        return replace(self, topics=_distinct((*self.topics, *added)))


def read_query(request: Request, catalogue: Catalogue) -> Query:
    question = request.focus
    scope, counterparties = _split_companies(question, request.scope)
    companies = [span for company in scope.companies for span in company.spans]
    statements = list(_named_statements(question))
    placed = [*companies, *(period.span for period in scope.periods)]
    placed += [*(span for span, _ in statements), *(m.span() for m in _FORM.finditer(question))]
    placed += [*_of_the_asker(question), *(m.span() for m in _NEGATED.finditer(question))]
    judged = list(_assessments(_blanked(question, placed), catalogue))
    subject = _blanked(question, [*placed, *(span for span, _ in judged)])
    places = places_of(request)
    # The "CFO" of "who is its CFO?" is no cash flow.
    other = frozenset[str]().union(*(place.about for place in places if place.answer))
    named = (
        m for m in catalogue.mentioned(subject) if subject[slice(*m.span)].lower() not in other
    )
    measures = {mention.span: mention.measure for mention in named}
    names = [*counterparties, *find_names(subject, list(measures))]
    measures = {span: measure for span, measure in measures.items() if not within(span, names)}
    implied = [measure for _, found in judged for measure in found]
    spelt = catalogue.mentioned(_respelt(_blanked(question, [*placed, *names])))
    wanted = (*(mention.measure for mention in spelt), *implied)
    topics = (
        *(measure_topic(subject[slice(*span)], m, catalogue) for span, m in measures.items()),
        *(measure_topic(measure.name, measure, catalogue) for measure in implied),
        *_name_topics(question[slice(*span)] for span in names),
        *word_topics(subject, [*names, *measures, *_asides(request)]),
        *pair_topics(subject),
        *(topic for period in scope.periods for topic in period_topics(period)),
        *(Topic.of("", "extra", keys, 0.6) for place in places for keys in place.words),
    )
    return Query(
        request=request,
        scope=scope,
        asked=" ".join(question.split()),
        text=_for_models(question, companies, measures),
        topics=_distinct(topics),
        operands=tuple({c.key: c for m in wanted for c in catalogue.expand(m)}.values()),
        statements=tuple(dict.fromkeys(statement for _, statement in statements)),
        places=places,
    )


def subjects_of(text: str, catalogue: Catalogue) -> list[Topic]:
    """What a text is about, once its company and its dates have been blanked out."""
    # Only the capital of the text's own first word makes no name.
    text = " ".join((text[:1].lower() + text[1:]).split())
    topics = read_query(Request(text, text, Scope((), find_periods(text), ())), catalogue).topics
    return [topic for topic in topics if topic.essential and not is_function_word(topic.wording)]


def _of_the_asker(text: str) -> Iterator[Span]:
    """The verbs of "I need", "help me" and "lay out", which say nothing of the company."""
    if order := _ORDER.match(text):
        yield order.span("verb")
    for first, second in pairwise(split_words(text)):
        if first.key in SPEAKERS - {"me", "my", "our", "your"}:
            yield second.start, second.end
        elif second.key == "me":
            yield first.start, first.end


def _asides(request: Request) -> list[Span]:
    """Words that stand alone beside the question, as a greeting does."""
    lines = request.subject.lines() if request.subject else []
    words = (word for line in lines for word in line.words if word.standing == "aside")
    return [word.span for word in words if _stands_alone(word.span, request.focus)]


def _stands_alone(span: Span, text: str) -> bool:
    before, after = text[: span[0]].rstrip(), text[span[1] :].lstrip()
    return not (before[-1:].isalnum() or after[:1].isalnum())


def _split_companies(question: str, scope: Scope) -> tuple[Scope, list[Span]]:
    """In "What did Acme pay for Bolt?" only Acme's filings are meant."""
    objects = [
        company
        for company in scope.companies[1:]
        if company.spans and _OBJECT_OF.search(question, 0, company.spans[0][0])
    ]
    subjects = tuple(company for company in scope.companies if company not in objects)
    return replace(scope, companies=subjects), [company.spans[0] for company in objects]


def _name_topics(names: Iterable[str]) -> Iterator[Topic]:
    return (Topic.of(name, "name", [key]) for name in names if (key := tuple(stems(name))))


def _distinct(topics: Iterable[Topic]) -> tuple[Topic, ...]:
    first: dict[object, Topic] = {}
    for topic in topics:
        first.setdefault(topic.phrases, topic)
    return tuple(topic for topic in first.values() if topic.key)


def _blanked(text: str, spans: Iterable[Span]) -> str:
    """A mark stays in each gap, so that the words on either side do not read as one phrase."""
    for start, end in spans:
        text = text[:start] + "|".ljust(end - start) + text[end:]
    return text


def _respelt(text: str) -> str:
    """With each long word that is one slip from a word of finance put right."""

    def right(word: re.Match[str]) -> str:
        near = process.extractOne(word[0], finance_words(), scorer=OSA.distance, score_cutoff=1)
        return near[0] if near and not is_common(word[0]) else word[0]

    return re.sub(r"\b[a-z]{7,20}\b", right, text)


def _named_statements(text: str) -> Iterator[tuple[Span, Statement]]:
    found = list(terms(text))
    keys = [term.stem for term in found]
    at = 0
    while at < len(found):
        end, statement = vocabulary().statements.longest(keys, at) or (at + 1, None)
        if statement:
            yield (found[at].start, found[end - 1].end), statement
        at = end


def _assessments(text: str, catalogue: Catalogue) -> Iterator[tuple[Span, Sequence[Measure]]]:
    """Judgements such as "capital-intensive", with the measures that they rest on."""
    found = list(terms(text))
    keys = tuple(term.stem for term in found)
    for assessment in catalogue.assessments.values():
        for phrase in phrases_of(assessment):
            for at in (at for at in range(len(keys)) if keys[at : at + len(phrase)] == phrase):
                span = found[at].start, found[at + len(phrase) - 1].end
                # One stem is too loose: "profit" is not "profitable".
                if len(phrase) > 1 or text[slice(*span)].lower() == assessment.name:
                    yield span, [catalogue.measure(rule.measure) for rule in assessment.rules]


def _for_models(asked: str, companies: list[Span], measures: dict[Span, Measure]) -> str:
    """Every passage in a scope is about the company, so its name would only favour the cover."""
    changes = {}
    for span in (span for span in companies if asked[slice(*span)].strip()):
        owns = re.search(r"['’]s?$", asked[slice(*span)])
        changes[span] = "the company's" if owns else "the company"
    for span, measure in measures.items():
        wording = asked[slice(*span)]
        if min(map(len, phrase_key(wording))) < 4 and len(wording) < len(measure.name):
            changes[span] = measure.name
    for (start, end), words in sorted(changes.items(), reverse=True):
        asked = asked[:start] + words + asked[end:]
    return " ".join(asked.split())
