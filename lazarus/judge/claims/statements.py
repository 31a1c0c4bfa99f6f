"""A text as statements, each with the figures and the clauses that it claims."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lazarus import deadline
from lazarus.corpus.sentences import StatedFigure, read_figures
from lazarus.finance.quantities import Quantity, currency_of
from lazarus.judge.case import Case
from lazarus.judge.claims.clauses import Clause, split_clauses
from lazarus.judge.claims.context import Context, ContextReader
from lazarus.judge.claims.contrasts import with_signed_bases
from lazarus.judge.claims.grammar import any_of, listed
from lazarus.judge.claims.idioms import precision_of
from lazarus.judge.claims.layout import Block, read_blocks
from lazarus.judge.claims.markup import Plain
from lazarus.judge.claims.naming import completed, wording_of
from lazarus.judge.claims.phrases import phrases_of
from lazarus.judge.claims.remarks import is_heading
from lazarus.judge.claims.vocabulary import without_names
from lazarus.text.sentences import Span
from lazarus.values.search import CompanyMention

#: "Boeing 787" and "Windows 11" are names.
_NAME_BEFORE = re.compile(r"(?:\b[A-Z][A-Za-z]+|\bthe) $")
_NAME_AFTER = re.compile(r" [A-Za-z]|[,.)]|$")
_TERM = re.compile(r"(?: to \d+)? (?:(?:fiscal )?years?|quarters|months?|weeks|decimal)\b")
_CHANGE_COLUMN = re.compile(r"\b(?:change|growth|yoy|y/y|vs)\b|Δ", re.IGNORECASE)
_CAUSES = re.compile(rf"\b{any_of(listed('causes', 'markers'))}\b", re.IGNORECASE)
_CONSTANTS = (1, 2, 3, 100, 365, 1000, 10**6)
_OWNER_AFTER = re.compile(r"(?: [\w-]+){0,3}? (?:for|at) ")
_PER_SHARE = re.compile(r"\beps\b|\bper\b|%|\bratio\b", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class FigureClaim:
    #: Its place in the plain text, and its words there.
    span: Span
    text: str
    stated: StatedFigure
    context: Context
    #: Whose it may be, the likeliest first.
    companies: tuple[CompanyMention, ...]
    #: The sentence or cell that it stands in, with which the spans of `stated` agree.
    sentence: str
    #: Its clause, standing alone; "" in a table.
    clause: str = ""
    #: A sentence that gives its line a level, with "{}" for the figure; "" if the text has none.
    wording: str = ""
    #: The place in its sentence of the words that are about it alone.
    phrase: Span = (0, 0)
    #: Where the first figure of its sentence starts.
    opening: int = 0

    @property
    def quantity(self) -> Quantity:
        return self.stated.quantity

    @property
    def own_words(self) -> str:
        return self.sentence[slice(*self.phrase)]

    @property
    def is_change(self) -> bool:
        return self.stated.measure in ("change", "growth")


@dataclass(frozen=True, eq=False)
class TextStatement:
    span: Span
    context: Context
    figures: tuple[FigureClaim, ...]
    clauses: tuple[Clause, ...]


def read_statements(plain: Plain, written: str, case: Case) -> Iterator[TextStatement]:
    """One for each sentence, heading and table cell, with spans in the plain text."""
    text, contexts = plain.text, ContextReader(plain.text, case)
    for block in read_blocks(plain, written):
        deadline.check()
        sentence, start = _as_sentence(block, text)
        stated = [one for one in read_figures(sentence) if start + one.span[0] >= block.span[0]]
        stated = [one for one in stated if not (_is_name(one, sentence) or _is_term(one, sentence))]
        stated = with_signed_bases(stated, sentence)
        context = contexts.read(block, stated)
        clauses = _clauses(block, text, context, has_figures=bool(stated))
        figures: list[FigureClaim] = []
        own = [next((c.text for c in clauses if start + f.span[0] < c.span[1]), "") for f in stated]
        wordings: dict[str, str] = {}
        phrases = list(phrases_of(sentence, [one.span for one in stated], case.catalogue))
        for index, figure in enumerate(completed(stated, sentence, own, case.catalogue)):
            span, clause = (start + figure.span[0], start + figure.span[1]), own[index]
            wording = wordings.setdefault(figure.line, wording_of(figure, sentence, clause))
            is_worded = not any(map(str.isdigit, written[slice(*plain.written_span(span))]))
            place = span[0] - block.span[0], span[1] - block.span[0]
            owners = _owners(place, (index, len(stated)), context, text[slice(*block.span)])
            figure = _in_context(
                _measured(figure, context, is_worded=is_worded),
                context,
                (*owners[:1], *(one.companies[0] for one in figures[-1:] if one.companies)),
            )
            words = text[slice(*span)]
            claim = FigureClaim(span, words, figure, context, owners, sentence, clause, wording)
            figures.append(replace(claim, phrase=phrases[index], opening=stated[0].span[0]))
        yield TextStatement(block.span, context, tuple(figures), clauses)


def _as_sentence(block: Block, text: str) -> tuple[str, int]:
    """A cell reads as "row column: cell". Also where that would start, were it in the text."""
    words = text[slice(*block.span)]
    if block.kind != "cell":
        return words, block.span[0]
    row, column = (" ".join(text[slice(*span)].split()) for span in block.labels[:2])
    names = re.sub(r"\([^()]*\)", "", f"{row} {column}")
    if _CHANGE_COLUMN.search(column):
        names = f"{row} {'' if words.strip()[:1].isalpha() else 'changed by'}"
    else:
        names += ":"
    return f"{names}{words}", block.span[0] - len(names)


def _clauses(block: Block, text: str, context: Context, *, has_figures: bool) -> tuple[Clause, ...]:
    words = text[slice(*block.span)].strip()
    is_answer = context.before.endswith("?") and not text[block.span[1] :].strip()
    if (
        block.kind == "heading"
        and not (has_figures or is_answer)
        and is_heading(f"# {words}", stands_alone=True)
    ):
        return (Clause(block.span, words, "heading"),)
    if block.kind == "cell" and (has_figures or words.lower() in ("n/a", "na", "nm", "n.m.")):
        return ()
    if block.kind == "cell":
        row, column = (text[slice(*span)].strip() for span in block.labels[:2])
        return (Clause(block.span, f"{row} {column}: {words}.", "statement"),)
    return split_clauses(text, block.span, before=context.before)


def _is_name(figure: StatedFigure, sentence: str) -> bool:
    start, end = figure.span
    is_bare = sentence[start:end].isdigit() and figure.unit in (None, "count")
    before = _NAME_BEFORE.search(sentence, max(0, start - 20), start)
    if not (is_bare and before and _NAME_AFTER.match(sentence, end)):
        return False
    # The capital that opens a sentence makes no name, and "the 50 stores" counts them.
    return before.start() > 0 and not (before[0] == "the " and figure.unit == "count")


def _is_term(figure: StatedFigure, sentence: str) -> bool:
    """A length of time, as in "the next 24 months", is part of its clause's words."""
    return figure.unit in (None, "count") and bool(_TERM.match(sentence, figure.span[1]))


def _measured(figure: StatedFigure, context: Context, *, is_worded: bool) -> StatedFigure:
    """With the scale of its heading, and the precision of a rate that was given in words."""
    quantity = figure.quantity
    if figure.unit == "percent" and not quantity.unit:  # "1.5 points"
        return replace(figure, quantity=replace(quantity, unit="percent"))
    if is_worded and quantity.unit == "percent" and figure.measure == "growth":
        return replace(figure, quantity=replace(quantity, precision=precision_of(quantity.amount)))
    is_amount = figure.unit in (None, "count") or currency_of(figure.unit) == figure.unit
    is_constant = not quantity.unit and quantity.amount in _CONSTANTS
    is_in_full = abs(quantity.amount) >= 10**9 and quantity.precision >= 1000  # "$5,466,312,000"
    if (
        quantity.scale > 1
        or is_in_full
        or is_constant
        or not is_amount
        or _PER_SHARE.search(figure.line)
    ):
        return figure
    return replace(
        figure, quantity=quantity.scaled(context.scale), amount=figure.amount * context.scale
    )


def _in_context(
    figure: StatedFigure, context: Context, owners: Sequence[CompanyMention]
) -> StatedFigure:
    """Without the names of its owner and the last figure's. An item among causes is a part."""
    line = without_names(figure.line, (n for one in owners for n in context.spellings[one.name]))
    is_part = figure.component or bool(_CAUSES.search(context.lead))
    return replace(figure, line=line, component=is_part)


def _owners(
    place: Span, order: tuple[int, int], context: Context, sentence: str
) -> tuple[CompanyMention, ...]:
    """The company named just after it or last before it, and then the others."""
    companies = context.companies
    named = sorted(((span, c) for c in companies for span in c.spans), key=lambda pair: pair[0])
    distinct = list({company.name: company for _, company in named}.values()) or list(companies)
    owner: Sequence[CompanyMention] = [c for span, c in named if span[1] <= place[0]][-1:]
    after = _OWNER_AFTER.match(sentence, place[1])
    if "respectively" in sentence and len(distinct) == order[1] > 1:
        owner = [distinct[order[0]]]
    elif after:
        owner = [company for span, company in named if span[0] == after.end()] or owner
    return (*owner, *(company for company in companies if company not in owner))
