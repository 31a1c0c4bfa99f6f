"""What a sentence inherits from the question, its headings and the sentences before it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from lazarus.corpus.sentences import StatedFigure
from lazarus.finance.periods import PeriodMention
from lazarus.finance.scales import SCALES
from lazarus.judge.case import Case
from lazarus.judge.claims.layout import Block
from lazarus.question.scope import resolve_period, resolve_scope
from lazarus.text.sentences import Span
from lazarus.values.search import CompanyMention, Scope

_SCALE_NOTE = re.compile(
    r"(?:\bin|[($€£])\s?(?:(?:usd|us\$|\$|dollars)\s?)?(?:in )?"
    r"(?P<word>thousand|million|billion)s\b"
    r"|\((?:in )?(?:us\$|usd|[$€£])\s?(?P<letter>k|m|mm|mn|b|bn|000s?)\)",
    re.IGNORECASE,
)
_SINCE = re.compile(r"\bsince (?:the )?$")
#: In characters: as far as the period of "In fiscal 2024," or "At the end of 2024," may start.
_OPENING = 20
_LETTERS = {"k": "thousand", "0": "thousand", "m": "million", "b": "billion"}
_REFERS_BACK = re.compile(
    r"\b(?:its?|their|they|this|that|the (?:segment|division|unit|business|region|brand))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Context:
    #: The likeliest first. Those that the block itself names have their places in it.
    companies: tuple[CompanyMention, ...]
    #: How the block and the question spell each of those companies, by its name.
    spellings: Mapping[str, Sequence[str]]
    #: Names in it that are of no company in the corpus.
    strangers: tuple[str, ...]
    #: For a figure that gives no period, the likeliest first.
    periods: tuple[PeriodMention, ...]
    #: The words that lead to its list or table, which say what each item is.
    lead: str
    #: Words that may narrow its subject: its heading, and a sentence that it refers back to.
    topics: tuple[str, ...]
    #: The heading above it, if there is one.
    headings: tuple[str, ...]
    #: The sentence before it, the lead of its list, or the question.
    before: str
    #: The scale of figures that give none.
    scale: int

    @property
    def names(self) -> list[str]:
        return [name for names in self.spellings.values() for name in names]


class ContextReader:
    """Reads a text's blocks in order, and remembers who and when they were last about."""

    def __init__(self, text: str, case: Case) -> None:
        self._text, self._case = text, case
        self._scopes: dict[Span, Scope] = {}
        self._companies: Sequence[CompanyMention] = ()
        #: By company, and under "" for the last of any.
        self._periods: dict[str, tuple[PeriodMention, ...]] = {}
        self._said: dict[str, dict[str, None]] = {}
        self._before = case.text

    def read(self, block: Block, figures: Sequence[StatedFigure]) -> Context:
        if block.kind == "heading":
            self._companies, self._periods = (), {}
        near = [*block.labels[:2], *block.labels[:1:-1], *reversed(block.leads)]
        headings, own = block.headings[::-1], self._scope(block.span)
        companies = self._companies_of(own, near, headings)
        name = companies[0].name if companies else ""
        stated = _reporting(own.periods, figures, companies)
        sentence = self._text[slice(*block.span)]
        led = [self._text[slice(*span)] for span in (*block.labels[2:], *block.leads[-1:])]
        topics = [self._text[slice(*span)] for span in headings[:1]]
        context = Context(
            companies=companies,
            spellings={c.name: self._spellings(c, sentence) for c in companies},
            strangers=tuple(company.name for company in own.companies if not company.filings),
            periods=self._periods_of(stated, near, headings, name),
            lead=" ".join(led),
            topics=(*([self._before] if _REFERS_BACK.search(sentence) else ()), *topics),
            headings=tuple(topics),
            before=led[-1] if block.leads else self._before,
            scale=self._scale([block.span, *near, *headings]),
        )
        if block.kind != "cell":
            self._before, self._companies = sentence, [replace(c, spans=()) for c in companies[:2]]
        is_shared = len(stated) == 1 or sum(bool(company.spans) for company in companies) < 2
        if (
            stated
            and is_shared
            and block.kind == "sentence"
            and (figures or name not in self._periods)
        ):
            last = max(stated, key=lambda one: one.through or one.year)
            # A year that a sentence only looks back to does not become the text's own.
            later = (p for p in context.periods if p.year > last.year and last.span[0] > _OPENING)
            latest = (*later, last)[-2:]
            self._periods |= {name: latest, "": latest}
        return context

    def _spellings(self, company: CompanyMention, sentence: str) -> list[str]:
        said = self._said.setdefault(company.name, dict.fromkeys(self._case.names_of(company)))
        said |= {re.sub(r"['’]s?$", "", sentence[slice(*span)]): None for span in company.spans}
        return list(filter(None, said))

    def _scope(self, span: Span) -> Scope:
        if span not in self._scopes:
            case = self._case
            self._scopes[span] = resolve_scope(
                self._text[slice(*span)], case.corpus, case.gazetteer
            )
        return self._scopes[span]

    def _companies_of(
        self, own: Scope, near: Sequence[Span], headings: Sequence[Span]
    ) -> tuple[CompanyMention, ...]:
        def named(spans: Iterable[Span]) -> list[CompanyMention]:
            found = ([c for c in self._scope(s).companies if c.filings and c.spans] for s in spans)
            return next(filter(None, found), [])

        inherited = named(near) or self._companies or named(headings) or self._case.companies
        said = [company for company in own.companies if company.filings and company.spans]
        # A corpus of one company, or a brand, implies a company; an unknown one asked about, none.
        if not (said or inherited or self._case.scope.companies):
            inherited = [c for c in own.companies if c.filings] or self._case.sole_company
        names = {company.name for company in said}
        return (*said, *(replace(c, spans=()) for c in inherited if c.name not in names))

    def _periods_of(
        self, stated: Sequence[PeriodMention], near: list[Span], headings: Sequence[Span], name: str
    ) -> tuple[PeriodMention, ...]:
        def first(spans: Iterable[Span]) -> Sequence[PeriodMention]:
            return next(filter(None, (self._scope(span).periods for span in spans)), ())

        if given := first(near):
            return _latest_first(stated or given)
        recent = self._periods.get(name) or self._periods.get("", ())
        return (
            *_latest_first(stated),
            *recent,
            *_latest_first(first(headings) or self._asked()),
        )

    def _asked(self) -> list[PeriodMention]:
        """The question's periods, but for one that only starts the span: "since June 2023"."""
        case = self._case
        return [p for p in case.scope.periods if not _SINCE.search(case.text, 0, p.span[0])]

    def _scale(self, spans: Sequence[Span]) -> int:
        notes = (_SCALE_NOTE.search(self._text, *span) for span in spans)
        note = next(filter(None, notes), None)
        return SCALES[(note["word"] or _LETTERS[note["letter"][0].lower()]).lower()] if note else 1


def _reporting(
    mentions: Sequence[PeriodMention],
    figures: Sequence[StatedFigure],
    companies: Sequence[CompanyMention],
) -> list[PeriodMention]:
    """Those that a next figure may inherit: no comparative, no forecast, no date of an event."""
    aside = [one for one in figures if one.comparative or "guidance" in one.basis]
    bases = [*(one.period for one in aside), *(one.compared_with for one in figures)]
    main = [one.period for one in figures if one not in aside]
    filings = companies[0].filings if companies else ()
    last = max((filing.fiscal_year or 9999 for filing in filings), default=9999)
    ends = {filing.period_end.month for filing in filings if filing.period_end}

    def is_reported(mention: PeriodMention) -> bool:
        is_event = mention.month and not mention.months and ends and mention.month not in ends
        # A time that follows a figure and dates none belongs to a remark on that figure.
        is_remark = bool(figures) and figures[0].span[0] < mention.span[0] and not any(main)
        is_base = (mention in bases and mention not in main) or is_remark
        return not (is_event or is_base) and resolve_period(mention, filings).fiscal_year <= last

    return [mention for mention in mentions if is_reported(mention)]


def _latest_first(mentions: Sequence[PeriodMention]) -> tuple[PeriodMention, ...]:
    return tuple(sorted(mentions, key=lambda one: -(one.through or one.year)))
