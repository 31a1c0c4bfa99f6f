"""Figures to a solution: the conclusion, then the working once, then what to beware of."""

from collections.abc import Iterator, Sequence

from lazarus.analyst.choosing.rows import row_name
from lazarus.analyst.names import possessive
from lazarus.analyst.solution import Solution, Step
from lazarus.analyst.solving.figures import Figure
from lazarus.analyst.writing.conclusions import Lead
from lazarus.analyst.writing.sentences import capitalized, shown
from lazarus.analyst.writing.series import as_table, year_ends
from lazarus.analyst.writing.working import calculation_of, citations_of, cite, in_words, value_of
from lazarus.question.style import Style
from lazarus.retrieval.facts.index import NEUTRAL, stems_in
from lazarus.store.view import CorpusView
from lazarus.values.answer import Alternative, Proposal

#: With more figures than this, each cell of the table carries its own working.
_MOST_WORKED = 2


def report(
    lead: Lead,
    corpus: CorpusView,
    style: Style,
    *,
    conventions: Sequence[Figure] = (),
    notes: Sequence[str] = (),
    doubts: Sequence[str] = (),
) -> Solution:
    """`conventions` are the first figure under the formula's other accepted definitions."""
    first, found = lead.figures[0], lead.figures
    every = [part for figure in found for part in figure.walk()]
    doubts = list(dict.fromkeys([*(doubt for part in every for doubt in part.doubts), *doubts]))
    mentions = [other for part in every for other in part.mentions]
    worked = found if len(found) <= _MOST_WORKED else ()
    lines = [
        lead.text,
        *(line for figure in worked for line in _working(figure, style)),
        *_rows_read(every),
        year_ends(found),
        *(note for part in every for note in part.notes),
        *notes,
        *(f"Caution: {doubt}." for doubt in doubts),
    ]
    cited = (
        citation for figure in (*found, *mentions) for citation in citations_of(figure, corpus)
    )
    proposal = Proposal(
        text="\n".join(dict.fromkeys(filter(None, lines))),
        reasoner="builtin",
        value=value_of(first),
        calculation=calculation_of(first) if any(p.reading for p in first.walk()) else None,
        citations=tuple(dict.fromkeys(cited)),
        doubts=tuple(doubts),
        asides=tuple(map(calculation_of, (*found[1:], *mentions))),
        table=as_table(found, corpus) if len(found) > 1 else None,
        alternatives=tuple(dict.fromkeys(_alternatives(every, corpus))),
    )
    others = tuple(Step(figure.convention, value_of(figure)) for figure in conventions)
    return Solution(proposal, others, lead.conclusion)


def _working(figure: Figure, style: Style) -> Iterator[str]:
    """A line for the figure's own formula, and one for each named step inside it."""
    steps = [part for part in figure.walk() if part.parts and (part.label or part is figure)]
    for step in reversed(steps):
        if step.ends:
            continue  # the conclusion has given both figures
        name = f"{step.period} {step.label}" if step is not figure and step.period else step.label
        amounts = step.formula(lambda part: shown(part, Style()) if part.label else None)
        amount = shown(step, style if step is figure else Style())
        sides = dict.fromkeys((capitalized(name or "result"), in_words(step), amounts, amount))
        yield f"{' = '.join(sides)}{f' ({step.convention})' if step.convention else ''}."


def _rows_read(every: Sequence[Figure]) -> Iterator[str]:
    """Where the filing's words are not the asker's, the reader is told which row was taken."""
    for part in {part.label: part for part in every}.values():
        if part.reading and part.confidence < 1 and not part.doubts:
            name = row_name(part.reading.fact)
            if stems_in(name) - NEUTRAL - stems_in(part.label):
                yield f"{capitalized(part.label)} is the filing's '{name}'."


def _alternatives(every: Sequence[Figure], corpus: CorpusView) -> Iterator[Alternative]:
    for rival in (rival for part in every for rival in part.rivals if rival.reading):
        assert rival.reading
        fact = rival.reading.fact
        name = row_name(fact).replace('"', "")
        whose = possessive(rival.company) if rival.company else "the"
        period = f" in {rival.period}" if fact.cell.period else ""
        yield Alternative(
            label=name,
            value=value_of(rival),
            citation=cite(fact, corpus),
            question=f'What was {whose} "{name}"{period}, on page {fact.table.page}?',
        )
