"""Whether a figure is called what its source is called."""

from lazarus.finance.catalogue import Catalogue
from lazarus.judge.case import Case
from lazarus.judge.figures import Figure
from lazarus.judge.sources import Source
from lazarus.judge.wording import Terms, cue, share, stems, synonyms, terms
from lazarus.values.facts import Cell

#: With this many significant digits, a figure is seldom on a page by chance.
DISTINCTIVE = 4


def line_agrees(figure: Figure, source: Source, case: Case) -> bool | None:
    """None if the figure is called nothing. The shorter a figure, the more its words must agree."""
    own = figure.terms - case.company_terms
    said = (figure.wider_terms | own) - case.company_terms
    if not _basis_agrees(own, said | case.question.terms, source):
        return False
    if not figure.keys and not own - stems("working"):
        return None
    names_it = bool(figure.keys & keys_of(source, case))
    if source.origin == "worked":
        if is_exact(figure, case) and source.label and not figure.is_change:
            return names_it or own <= source.terms
        return names_it or not source.label or bool(_meeting(said, source.wider_terms))
    if source.is_at_hand or figure.digits >= DISTINCTIVE:
        if is_exact(figure, case):
            return names_it or own <= source.terms
        return names_it or bool(_meeting(said, source.wider_terms))
    if source.fact:
        return _names_cell(figure, source.fact.cell, said | case.question.terms, case)
    nearby = _meeting(own, source.wider_terms)
    overall = _meeting(said, source.wider_terms) - stems("working")
    return names_it or share(own, nearby) >= 0.5 or len(overall) >= 3


def likeness(figure: Figure, source: Source, case: Case) -> float:
    """For choosing among sources that all agree: the words shared, less those left unexplained."""
    said = figure.wider_terms | figure.terms | case.question.terms
    named = terms(source.fact.cell.label) if source.fact else source.terms
    unexplained = len(_meeting(source.terms, said) ^ source.terms - stems("working", "neutral"))
    score: float = 2 * len(_meeting(figure.terms, source.terms)) + len(_meeting(named, said))
    score += 0.5 * len(_meeting(source.wider_terms, said)) + 2 * bool(source.periods)
    return score + 3 * bool(figure.keys & keys_of(source, case)) - 0.5 * min(unexplained, 6)


def is_exact(figure: Figure, case: Case) -> bool:
    """Whether its words name one line or ratio of the catalogue, and nothing more."""
    if len(figure.keys) != 1:
        return False
    rest = figure.terms - case.company_terms - words_for(figure.measures[0].key, case.catalogue)
    return not rest - stems("neutral")


def words_for(key: str, catalogue: Catalogue) -> Terms:
    return terms(" ".join(catalogue.measure(key).phrases()))


def keys_of(source: Source, case: Case) -> frozenset[str]:
    return case.keys_in(source.label) | ({source.key} if source.key else set())


def _names_cell(figure: Figure, cell: Cell, said: Terms, case: Case) -> bool:
    """Most of the row's own words must have been said; the column's, where the row has none."""
    keys = case.keys_in(cell.label)
    if keys & figure.keys:
        return True
    row = terms(cell.label) or terms(" ".join(cell.parents[-1:]))
    row = row - stems("neutral") or terms(cell.heading) - stems("working", "neutral")
    met = _meeting(row, said)
    if keys and figure.keys and not row <= said and not figure.is_change:
        return False
    is_near = _meeting(
        terms(f"{cell.label} {cell.heading} {' '.join(cell.parents)}"),
        figure.wider_terms | figure.terms,
    )
    return bool(met and is_near) and (share(row, met) >= 0.5 or len(met) >= 3)


def _basis_agrees(own: Terms, around: Terms, source: Source) -> bool:
    """An adjusted figure is not the reported one, nor the other way round."""
    basis = stems("basis")
    if own & basis and not basis & source.wider_terms:
        return False
    is_adjusted = source.fact and cue("adjusted").search(source.fact.cell.label)
    return not is_adjusted or bool(around & basis)


def _meeting(wanted: Terms, found: Terms) -> Terms:
    return frozenset(term for term in wanted if any(choice <= found for choice in synonyms(term)))
