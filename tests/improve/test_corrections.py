"""A correction, or a chosen alternative, becomes a skill only through the gate."""

import pytest

from lazarus.errors import AccessError, InputError
from lazarus.service.lessons import learn
from lazarus.service.review import ReviewQueue
from lazarus.values.caller import Caller
from tests.support.service import acme_filing, client_for, problem

TAKINGS = "What were Nonesuch's takings in 2024?"


def corrected(engine, question, right):
    answer = engine.ask(question)
    ReviewQueue(engine).decide(answer.id, "correct", right)
    return answer.id


def test_a_correction_makes_the_next_such_question_right_for_that_company(own_engine, tmp_path):
    own_engine.ingest([acme_filing(tmp_path / "acme.pdf")], vectors=False)
    answer_id = corrected(own_engine, TAKINGS, "$1,755 million")
    lesson = client_for(own_engine).post("/v1/skills", json={"answer": answer_id}).json
    assert (lesson["state"], lesson["snapshot"]) == ("promoted", own_engine.snapshot.id)
    later = own_engine.ask("Nonesuch takings, FY2023")
    assert (later.status, later.value.amount) == ("verified", 1_560_000_000)
    assert not own_engine.snapshot.applying_to("What were Acme Anvil's takings in 2023?")


def test_a_correction_that_would_undo_another_is_refused(own_engine):
    learn(own_engine, corrected(own_engine, TAKINGS, "$1,755 million"))
    other = own_engine.variant(snapshot=own_engine.registry.one_step_back().id)
    lesson = learn(own_engine, corrected(other, "Give Nonesuch's takings for 2023", "$624 million"))
    assert (lesson.state, "breaks 1 protected" in lesson.reason) == ("unchanged", True)


def test_a_figure_that_no_row_gives_teaches_nothing(own_engine):
    lesson = learn(own_engine, corrected(own_engine, TAKINGS, "$987,654 million"))
    assert (lesson.state, own_engine.snapshot.skills) == ("unchanged", ())


def test_a_readers_choice_is_only_a_proposal(own_engine):
    reader = Caller("reader", "reader")
    answer = own_engine.ask("What was Nonesuch's tax in 2024?", caller=reader)
    with pytest.raises(AccessError):
        learn(own_engine, answer.id, None, reader)
    with pytest.raises(InputError, match="alternatives"):
        learn(own_engine, answer.id, 9, reader)
    at = next(at for at, one in enumerate(answer.alternatives) if one.value.unit == "usd")
    lesson = learn(own_engine, answer.id, at, reader)
    assert (lesson.state, own_engine.snapshot.skills) == ("proposed", ())
    chosen = own_engine.variant(snapshot=lesson.snapshot).ask(answer.asked_as)
    assert chosen.value == answer.alternatives[at].value


def test_an_unknown_answer_is_not_found(own_engine):
    problem(client_for(own_engine).post("/v1/skills", json={"answer": "nothing"}), 404)
