from lazarus.eval import metrics
from lazarus.eval.grader.verdicts import correct, failure, incorrect, partial, ungraded
from lazarus.eval.results import Result
from lazarus.values.answer import Answer

RIGHT, WRONG, UNSURE = correct(""), incorrect("wrong_figure", ""), ungraded("")


def results(*paths, status="verified", score=1):
    """Each path is the grades of its attempts, the last being the answer's."""
    answer = Answer(
        id="", status=status, answer="", value=None, calculation=None, citations=(), score=score,
        attempts=(),
    )  # fmt: skip
    same = {"kind": "", "question": "", "gold": "", "answer": answer}
    return [
        Result(id=f"{status}{n}", grade=path[-1], attempt_grades=path, **same)
        for n, path in enumerate(paths)
    ]


def counted(found, name):
    rate = metrics.rates(found)[name]
    return rate.count, rate.n


def test_the_lazarus_rate_is_given_over_all_wrong_and_over_those_retried():
    found = results(
        (WRONG, RIGHT),
        (WRONG, WRONG),
        (WRONG,),
        (RIGHT,),
        (RIGHT,),
        (RIGHT, WRONG),
        (UNSURE, RIGHT),
    )
    assert counted(found, "lazarus_rate") == (1, 3)
    assert counted(found, "lazarus_rate_retried") == (1, 2)
    assert counted(found, "harm_rate") == (1, 3)
    assert counted(found, "accuracy") == (4, 7)


def test_an_ungraded_answer_never_counts_in_our_favour():
    found = results((UNSURE,), (WRONG, UNSURE), (RIGHT, UNSURE))
    assert counted(found, "accuracy") == (0, 3)
    assert counted(found, "lazarus_rate") == (0, 1)
    assert counted(found, "harm_rate") == (1, 1)
    assert counted(found, "right_when_verified") == (0, 3)


def test_a_rate_with_no_cases_is_undefined():
    assert metrics.rates(results((RIGHT,)))["lazarus_rate"].value is None


def test_w_corr_weighs_each_verdict():
    found = results((RIGHT,), (partial("missing_content", ""),), (WRONG,), (failure("error", ""),))
    assert metrics.means(found)["w_corr"].value == (5 + 3 + 1 + 0) / 4


def test_risk_is_traced_from_the_surest_answers_to_all():
    found = [
        *results((RIGHT,), (RIGHT,)),
        *results((WRONG,), status="unverified", score=0.4),
        *results((failure("abstained", ""),), status="abstained", score=0),
    ]
    curve = [(p.coverage.count, p.risk.count, p.risk.n) for p in metrics.risk_coverage(found)]
    assert curve == [(2, 0, 2), (3, 1, 3)]
