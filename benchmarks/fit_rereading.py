"""Fit the weights of the second reading, and of the choice between it and the first.

fit_confidence.py runs this. The choice is fitted on scores that the second reading gave without
having seen the company, as it will in use.
"""

from dataclasses import dataclass, replace

import numpy as np

from benchmarks.softmax import Shortlist, cross_validate, fit_softmax, left_out
from lazarus.analyst.analyst import first_reading
from lazarus.analyst.rereading import arbiter
from lazarus.analyst.rereading.second_reading import SecondReading
from lazarus.analyst.solving.cases import Findings
from lazarus.analyst.solving.solver import Solver

#: The kinds of question whose answer is seldom printed, though a row has all of its words.
WORKED_OUT = ("formula", "period", "ratio", "trend", "compare")
PULL = 1.0


@dataclass
class Case:
    row: dict
    first: arbiter.Outcome
    second: SecondReading
    found: list

    @property
    def company(self):
        return self.second.request.scope.companies[0].name


def case_of(row, request, analyst, corpus) -> Case | None:
    companies = request.scope.companies
    if not (request.subject and companies and companies[0].filings) or request.assessment:
        return None
    solver = Solver(request, analyst.catalogue, analyst.ranker, corpus)
    if request.shape == "words" or not arbiter.is_open(first := first_reading(solver), request):
        return None
    second = SecondReading(request, solver.books(companies[0]).rows)
    return Case(row, first, second, found) if (found := second.candidates()) else None


def fit(cases, is_right, known) -> dict[str, dict[str, float]]:
    """`known` are the first reading's features, which count here only through its score."""
    features = [[each.match.features for each in case.found] for case in cases]
    names = sorted({name for some in features for each in some for name in each} - known)
    names += ["bias", "sentence", "on_statement"]
    lists = [
        _shortlist(case, some, names, [is_right(f.fact.cell.amount, case.row) for f in case.found])
        for case, some in zip(cases, features, strict=True)
    ]
    printed = [
        each
        for each, case in zip(lists, cases, strict=True)
        if each.right.any() or case.row["kind"] not in WORKED_OUT
    ]
    print(f"second reading: {cross_validate(printed, _fit, {0.25, 0.5})}")
    unseen = left_out(printed, _fit)
    listed = [
        _options(case, each.features @ unseen(each))
        for case, each in zip(cases, lists, strict=True)
    ]
    asked = sorted({name for some in listed for option in some for name in option.features})
    choices = [_choice(*pair, asked, is_right) for pair in zip(cases, listed, strict=True)]
    levels = {arbiter.UNLIKELY, arbiter.LIKELY, 0.6}
    print(f"both readings: {cross_validate(choices, _fit, levels)}")
    return {
        "question": dict(zip(names, _fit(printed), strict=True)),
        "arbiter": dict(zip(asked, _fit(choices), strict=True)),
    }


def _fit(lists):
    return fit_softmax(lists, np.zeros(lists[0].features.shape[1]), PULL)


def _options(case, scores):
    found = (replace(each, score=score) for each, score in zip(case.found, scores, strict=True))
    return arbiter.options(case.first, case.second, sorted(found, key=lambda each: -each.score))


def _shortlist(case, features, names, right, alike=None) -> Shortlist:
    matrix = np.array([[float(each.get(name, 0)) for name in names] for each in features])
    if alike is None:
        amounts = np.array([abs(float(each.fact.cell.amount)) for each in case.found])
        alike = np.isclose(amounts[:, None], amounts[None, :], rtol=0.002)
    return Shortlist(case.company, matrix, np.array(right), np.array(alike))


def _choice(case, listed, names, is_right) -> Shortlist:
    figures = case.first.figures if isinstance(case.first, Findings) else ()
    # The answer to a question for several figures has no one value to compare.
    is_first_right = (len(figures) > 1 and "figures" in case.row) or any(
        is_right(figure.amount * factor, case.row)
        for figure in figures[:1]
        for factor in (1, 100)[: 1 + (figure.unit == "ratio")]
    )
    right = [
        is_first_right if option.is_first else is_right(option.ranked.fact.cell.amount, case.row)
        for option in listed
    ]
    alike = [[arbiter.is_alike(one, other) for other in listed] for one in listed]
    return _shortlist(case, [option.features for option in listed], names, right, alike)
