from lazarus.agents.inquiry import Rung
from lazarus.agents.trial import Trial, best_trial
from lazarus.values.answer import Finding, Judgement, Proposal, Value

ASKED = Value(amount=92_720, unit="usd")


def trial(amount, score, verdict="unverifiable"):
    finding = Finding(type="wrong_line", message="", expected=ASKED)
    proposal = Proposal(text="", reasoner="llm", value=Value(amount=amount, unit="usd"))
    judgement = Judgement(verdict=verdict, score=score, findings=(finding,))
    return Trial(Rung(1, 10, "standard", 0.5), proposal, judgement, ())


def test_the_figure_that_was_asked_for_outranks_a_better_scored_one_that_was_not():
    assert best_trial([trial(97_690, 0.43), trial(92_720, 0.24)], 0.3).value == ASKED


def test_a_contradicted_attempt_does_not():
    trials = [trial(97_690, 0.43), trial(92_720, 0.14, "contradicted")]
    assert best_trial(trials, 0.3) is trials[0]
