"""A draft is replaced only by a proved answer to the same question."""

from lazarus.agents.inquiry import Rung
from lazarus.agents.trial import Trial, best_trial
from lazarus.values.answer import Check, Claim, Judgement, Proposal, Value

RUNG = Rung(1, 10, "standard", 0.5)


def trial(reasoner, verdict, amount, *, score=0.1, has_figure=False):
    judgement = Judgement(
        verdict=verdict,
        score=score,
        value=Value(amount=amount, unit="usd"),
        claims=(Claim(text="$5", status="printed", final=True),) * has_figure,
        checks=(Check(name="answers_the_question", passed=True),),
    )
    return Trial(RUNG, Proposal(text="…", reasoner=reasoner), judgement, ())


def test_an_unproved_answer_does_not_replace_a_draft():
    for verdict in ("unverifiable", "contradicted"):
        draft = trial("draft", verdict, 5)
        assert best_trial([draft, trial("builtin", "unverifiable", 6, score=0.45)], 0.3) is draft


def test_a_proved_answer_replaces_a_draft_that_is_not_proved():
    proved = trial("builtin", "supported", 6, score=1)
    assert best_trial([trial("draft", "unverifiable", 5), proved], 0.3) is proved


def test_a_draft_whose_own_figure_is_proved_is_not_given_another():
    draft = trial("draft", "unverifiable", 5, has_figure=True)
    assert best_trial([draft, trial("builtin", "supported", 6, score=1)], 0.3) is draft


def test_a_draft_that_cannot_be_proved_comes_back_as_it_was(engine):
    draft = "Its chief executive collects stamps."
    answer = engine.ask("What are the hobbies of Nonesuch's chief executive?", draft=draft)
    assert (answer.status, answer.answer) == ("unverified", draft)
