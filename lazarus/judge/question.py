"""What a question asks for, read without the analyst's plan."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from lazarus.finance.catalogue import Catalogue, Mention
from lazarus.finance.formulas import names_in
from lazarus.finance.quantities import SCALE_NAMES, Quantity, find_quantities
from lazarus.judge.sentences import split_sentences
from lazarus.judge.wording import Terms, cue, stems, synonyms, terms, without_sources
from lazarus.values.search import Scope

Form = Literal["figure", "yes_no", "pick", "reason", "name", "date", "open"]


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_CLAUSE = r"(?:^|[:,;.?]\s+|\s[-–—]\s)\W*"
#: The first wording that fits gives a part of the question its form.
_FORMS: tuple[tuple[Form, re.Pattern[str]], ...] = (
    (
        "reason",
        _pattern(
            r"\bwhy\b|\b(?:drove|drivers?|driving|behind|caused?|reasons?|explanation|explains"
            r"|led to|contributed to|how come)\b"
        ),
    ),
    ("figure", _pattern(r"\bhow (?:much|many|big|large|high|low|fast)\b|\bby what\b")),
    (
        "date",
        _pattern(rf"(?:{_CLAUSE}|\bsince )when\b(?! you)|\b(?:what|which) (?:date|month|day)\b"),
    ),
    (
        "yes_no",
        _pattern(
            rf"{_CLAUSE}(?:is|are|was|were|did|does|do|has|have|had|will|can)\s(?!you\b|we\b|i\b)"
        ),
    ),
    (
        "pick",
        _pattern(
            r"\b(?:which|who|whose|what (?:segment|year|company|region))\b.*\b(?:most|least|best"
            r"|worst|better|worse|more|less|dragged|(?:high|low|larg|bigg|small|great|fast)e(?:r|st))\b"
        ),
    ),
    ("name", _pattern(rf"{_CLAUSE}(?:(?:in|on|to|with|by) )?(?:who|whom|which)\b(?! i\b| we\b)")),
    ("name", _pattern(rf"{_CLAUSE}where (?:is|are|was|were|do|does|did|has|have|will)\b")),
    (
        "name",
        _pattern(r"\bwhat (?:company|firm|deal|segment|state|country|city|exchange|industry)\b"),
    ),
)
_AMOUNT = _pattern(
    r"\b(?:amount|value|number|total|ratio|rate|percent\w*|average|change|difference|price|count"
    r"|balance|growth|proportion|headcount|calculate|compute)\b|%"
)
_NOT_AN_AMOUNT = _pattern(
    r"\bhow (?:is|are|was|were|does|do)\b|\b(?:nature|purpose|describe|components?|consists?"
    r"|comprises?|includes?|policy|method|basis|defin\w+|represents?|types?|kinds?|agenda"
    r"|major|main|key|principal)\b"
)
_NEXT_PART = _pattern(
    r",?\s+(?:and|&)\s+(?=(?:(?:for|by|since|on|in|at|to|with|from)\s+)?"
    r"(?:what|who|whom|when|where|why|how|which|did|was|is|does)\b)|(?<=\?)\s+"
)
_RIDER = _pattern(r"\bif\b[^.?;]*\b(?:not|isn't)\b[^.?]*\b(?:state|explain|say)\b[^.?]*")
_PREAMBLE = _pattern(r"(?:^|(?<=[.?]))[^.?]*[,:]\s+(?=(?:what|how|which|who)\b)")
_KIND = _pattern(r"\b(?:what|which) (?:company|firm|deal|state|country|city|industry|year)\b")
_COMPARISON = _pattern(
    r"\b(?:compar\w+|versus|vs|against(?! its)|relative to|change[ds]? (?:from|since|over))\b.*"
    r"\b(?:prior|previous|preceding|last|earlier|before|ago|(?:fy)?(?:19|20)\d\d|fy\d\d)\b"
)
_SCALE = _pattern(r"(?:\bin\b|\(|\busd|\$)[^.?\d]{0,12}?\b(thousand|million|billion)s\b")


@dataclass(frozen=True, slots=True)
class Need:
    """A word or a line of the question, which evidence may put in any of several ways."""

    wording: str
    choices: tuple[Terms, ...]
    #: The key of the concept or formula, if it is one.
    key: str = ""
    #: The names of the lines that it is made from, in which a filing may discuss it.
    kindred: tuple[Terms, ...] = ()

    def is_met(self, found: Terms) -> bool:
        return any(choice <= found for choice in self.choices)


@dataclass(frozen=True)
class Question:
    text: str
    #: The asking sentences, with companies, periods and riders blanked.
    core: str
    #: The form of each thing that is asked, the main one first.
    forms: tuple[Form, ...]
    needs: tuple[Need, ...]
    #: Of the whole text, definitions included.
    terms: Terms
    mentions: tuple[Mention, ...]
    given: tuple[Quantity, ...]
    #: 1000000 for "in millions".
    scale: int | None
    #: Whether it asks how a figure stands against an earlier one.
    compares: bool

    @property
    def form(self) -> Form:
        return self.forms[0]

    @property
    def topics(self) -> list[Need]:
        """The needs as a discussion would meet them, which is more loosely than a figure must."""
        return [replace(need, choices=need.choices + need.kindred) for need in self.needs]


def read_question(text: str, scope: Scope, catalogue: Catalogue) -> Question:
    named = [span for company in scope.companies for span in company.spans]
    rest = without_sources(_blanked(text, [*named, *(period.span for period in scope.periods)]))
    riders = [found.span() for found in _RIDER.finditer(text)]
    riders += (found.span() for found in _PREAMBLE.finditer(text) if _is_instruction(found[0]))
    core = _blanked(rest, [*riders, *_asides(text)])
    mentions = catalogue.mentioned(core)
    asking = _blanked(text, [*riders, *_asides(text)])
    # A company's name may hold a word such as "Best".
    nameless = _blanked(asking, named, "x")
    parts = [part for part in _NEXT_PART.split(nameless) if part.strip()] or [asking]
    scale = _SCALE.search(text)
    scales = {name: size for size, name in SCALE_NAMES.items()}
    return Question(
        text=text,
        core=core,
        forms=tuple(_form(part.strip(), catalogue) for part in parts),
        needs=tuple({need.choices: need for need in _needs(core, mentions, catalogue)}.values()),
        terms=terms(rest),
        mentions=mentions,
        given=find_quantities(text),
        scale=scales[scale[1].lower()] if scale else None,
        compares=bool(_COMPARISON.search(asking)),
    )


def _asides(text: str) -> list[tuple[int, int]]:
    """Where a text asks outright, its other sentences are instructions, if they come after."""
    sentences = split_sentences(text)
    asking = [sentence for sentence in sentences if "?" in sentence.text]
    return [
        (sentence.start, sentence.end)
        for sentence in sentences
        if asking
        and "?" not in sentence.text
        and (cue("instructing").search(sentence.text) or not terms(sentence.text))
    ]


def _is_instruction(words: str) -> bool:
    return bool(cue("instructing").search(words)) or without_sources(words) != words


def _form(part: str, catalogue: Catalogue) -> Form:
    if form := next((form for form, wording in _FORMS if wording.search(part)), None):
        return form
    counted = _AMOUNT.search(part) or catalogue.mentioned(without_sources(part))
    return "figure" if counted and not _NOT_AN_AMOUNT.search(part) else "open"


def _needs(core: str, mentions: tuple[Mention, ...], catalogue: Catalogue) -> Iterator[Need]:
    for mention in mentions:
        wording = core[slice(*mention.span)]
        phrasings = dict.fromkeys(map(terms, (wording, *mention.measure.phrases())))
        if choices := tuple(filter(None, phrasings)):
            yield Need(wording, choices, mention.measure.key, _kindred(mention, catalogue))
    # "What industry" asks for an industry, and its answer need not use the word.
    kinds = [found.span() for found in _KIND.finditer(core)]
    for word in re.findall(
        r"(?i:non[- ])?[\w&.'’]+", _blanked(core, [*(mention.span for mention in mentions), *kinds])
    ):
        for term in sorted(terms(word) - stems("asking")):
            yield Need(word.strip("."), synonyms(term))


def _kindred(mention: Mention, catalogue: Catalogue) -> tuple[Terms, ...]:
    """A margin moves with its numerator, and gross profit with the cost that is taken for it."""
    first = mention.concepts[:1] if mention.concepts[:1] != (mention.measure,) else ()
    costs = [names_in(text)[-1] for concept in first for text in concept.fallbacks[:1]]
    measures = (*first, *map(catalogue.measure, costs))
    return tuple({t for m in measures for phrase in m.phrases() if len(t := terms(phrase)) > 1})


def _blanked(text: str, spans: list[tuple[int, int]], blank: str = " ") -> str:
    letters = list(text)
    for start, end in spans:
        letters[start:end] = blank * (end - start)
    return "".join(letters)
