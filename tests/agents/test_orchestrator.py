import pytest

from lazarus.analyst.analyst import Analyst
from lazarus.errors import JudgeError
from lazarus.judge.judge import Judge
from lazarus.settings import Settings
from tests.support.endpoint import scripted
from tests.support.replies import CAPEX, capex_reply, with_model

NONSENSE = "Nonesuch Kites is run from a submarine."


def ladder_of(answer):
    return [(attempt.k, attempt.prompt, attempt.threshold) for attempt in answer.attempts]


def test_a_statement_line_is_verified_at_the_first_attempt(engine):
    answer = engine.ask(CAPEX)
    assert (answer.status, answer.value.amount, answer.value.unit) == (
        "verified",
        128_000_000,
        "usd",
    )
    assert [(c.document, c.page) for c in answer.citations[:1]] == [
        ("Nonesuch Kites, Inc. FY2024 10-K", 7)
    ]
    assert [attempt.accepted for attempt in answer.attempts] == [True]


def test_a_right_number_without_the_comparison_asked_for_is_retried(engine):
    question = "What were Nonesuch Kites' net sales in FY2024, compared with the prior year?"
    answer = engine.ask(question, draft="Net sales were $1,755 million in FY2024.")
    first, second = answer.attempts
    assert not first.accepted
    assert {finding.type for finding in first.findings} == {"incomplete"}
    assert second.accepted
    assert answer.status == "verified"
    assert "1,755" in answer.answer
    assert "1,560" in answer.answer


def test_a_right_draft_is_kept(engine):
    draft = "Capital expenditure was $128 million in FY2024."
    answer = engine.ask(CAPEX, draft=draft)
    assert (answer.status, answer.answer, len(answer.attempts)) == ("verified", draft, 1)


def test_a_wrong_draft_is_repaired(engine):
    answer = engine.ask(CAPEX, draft="Capital expenditure was $97 million in FY2024.")
    assert answer.attempts[0].findings[0].type == "period"
    assert (answer.status, answer.value.amount) == ("verified", 128_000_000)


def test_each_retry_searches_wider_and_prompts_more_strictly(engine):
    with scripted(capex_reply(scale="billions")) as server:
        answer = with_model(engine, server).ask(CAPEX)
    assert ladder_of(answer) == [
        (10, "standard", 0.5),
        (20, "conservative", 0.4),
        (30, "detailed", 0.3),
    ]
    lengths = [len(request.system) for request in server.requests]
    assert lengths == sorted(set(lengths))
    searches = [e for e in engine.audit.events(answer.id) if e["event"] == "passages"]
    assert ["segments" in search["stages"] for search in searches] == [False, False, True]


def test_when_every_attempt_is_contradicted_it_abstains_and_shows_them(engine):
    with scripted(capex_reply(scale="billions")) as server:
        answer = with_model(engine, server).ask(CAPEX)
    assert (answer.status, answer.abstention, answer.value) == ("abstained", "contradicted", None)
    assert all("$128 billion" in attempt.answer for attempt in answer.attempts)


def test_the_best_attempt_is_returned_and_not_the_last(engine):
    padded = capex_reply(answer="Capital expenditure in FY2024 was {r1}. " + NONSENSE)
    with scripted(padded, capex_reply(scale="billions")) as server:
        answer = with_model(engine, server).ask(CAPEX)
    assert len(answer.attempts) == 3
    assert (answer.status, answer.answer) == ("unverified", answer.attempts[0].answer)


def test_a_lowered_threshold_ends_the_retries_but_verifies_nothing(engine):
    padded = capex_reply(answer="Capital expenditure in FY2024 was {r1}. " + NONSENSE)
    with scripted(padded) as server:
        answer = with_model(engine, server, thresholds=(0.5, 0.05)).ask(CAPEX)
    assert [attempt.accepted for attempt in answer.attempts] == [False, True]
    assert answer.status == "unverified"


def test_a_missing_company_is_not_searched_for_again(engine):
    answer = engine.ask("What was Zephyr Corp's revenue in FY2024?")
    assert (answer.abstention, len(answer.attempts)) == ("company_missing", 1)
    assert "Zephyr" in answer.answer


def test_the_trail_shows_every_decision_in_order(engine):
    answer = engine.ask(CAPEX, draft="It was $128 billion.")
    events = engine.audit.events(answer.id)
    names = list(dict.fromkeys(event["event"] for event in events))
    assert [name for name in names if name != "passages"] == [
        "question", "route", "proposal", "check", "decision", "choice", "final",
    ]  # fmt: skip
    assert [e["decision"] for e in events if e["event"] == "decision"] == ["retry", "accept"]
    assert events[0]["settings_hash"] == answer.settings_hash


def test_an_attempt_is_stored_before_it_is_shown(engine):
    lengths = [engine.audit.length()]
    engine.ask(CAPEX, on_attempt=lambda _: lengths.append(engine.audit.length()))
    assert lengths[1] > lengths[0]


def test_a_judge_that_fails_to_run_is_an_error_and_not_a_score(engine, monkeypatch):
    monkeypatch.setattr(Judge, "assess", lambda *_, **__: 1 / 0)
    with pytest.raises(JudgeError, match="ZeroDivisionError"):
        engine.ask(CAPEX)


def test_a_refusal_does_not_outrank_a_later_answer(engine):
    with scripted({"answerable": False, "answer": ""}, {"answer": NONSENSE}) as server:
        answer = with_model(engine, server, retries=1).ask("Where is Nonesuch run from?")
    assert (answer.status, answer.answer) == ("unverified", NONSENSE)


def test_a_retry_gains_nothing_by_dropping_its_yes(engine):
    fact = "Net sales were $1,755 million in 2024."
    with scripted({"answer": f"Yes. {fact}"}, {"answer": fact}) as server:
        answer = with_model(engine, server).ask("Is Nonesuch a sizeable maker of toys?")
    assert (answer.status, answer.answer) == ("unverified", f"Yes. {fact}")
    assert "a yes or a no" in answer.attempts[1].findings[0].message


def test_wording_that_cannot_be_proved_is_retried_only_once(engine):
    padded = capex_reply(answer="Capital expenditure in FY2024 was {r1}. " + NONSENSE)
    with scripted(padded) as server:
        answer = with_model(engine, server, thresholds=(0.5,)).ask(CAPEX)
    assert (answer.status, len(answer.attempts)) == ("unverified", 2)


def test_an_answer_that_the_judge_cannot_correct_is_retried_only_once(engine):
    with scripted({"answer": NONSENSE}) as server:
        answer = with_model(engine, server).ask("Where is Nonesuch run from?")
    assert (answer.status, len(answer.attempts)) == ("unverified", 2)


def test_one_ask_reads_and_solves_the_question_once(engine, monkeypatch):
    calls = []

    def counted(name):
        method = getattr(Analyst, name)
        return lambda *arguments: calls.append(name) or method(*arguments)

    for name in ("read", "solve"):
        monkeypatch.setattr(Analyst, name, counted(name))
    answer = engine.ask("What are the hobbies of Nonesuch's chief executive?")
    assert len(answer.attempts) == 3
    assert calls == ["read", "solve"]


def test_a_refusal_that_no_search_had_a_part_in_is_not_made_again(engine):
    answer = engine.ask("What was Nonesuch's revenue in the last 45 days?")
    assert answer.status != "verified"
    assert len(answer.attempts) == 1


LOOSE = "What were Nonesuch's purchases of property for the glider works in FY2024?"
SPREE = capex_reply(answer="Purchases of property, plant and equipment were {r1} in FY2024.")


def test_a_cited_figure_that_is_only_not_proved_is_not_asked_for_again(engine):
    with scripted(SPREE) as server:
        answer = with_model(engine, server).ask(LOOSE)
    assert (answer.status, answer.value.amount) == ("unverified", 128_000_000)
    assert len(server.requests) == 1


@pytest.mark.parametrize("profile", ["small", "paper"])
def test_the_profiles_for_weaker_models_retry_what_is_not_proved(profile):
    assert Settings.load(profile=profile).retry_unproved


def test_it_is_asked_for_once_more_where_the_settings_say_so(engine):
    with scripted(SPREE) as server:
        answer = with_model(engine, server, retry_unproved=True, thresholds=(0.5,)).ask(LOOSE)
    assert len(answer.attempts) == 2


def test_several_unproved_statements_beside_a_proved_figure_are_not_reworded(engine):
    said = f"Capital expenditure in FY2024 was {{r1}}. {NONSENSE} Its kites are woven by owls."
    with scripted(capex_reply(answer=said)) as server:
        answer = with_model(engine, server).ask(CAPEX)
    assert (answer.status, len(answer.attempts)) == ("unverified", 1)


def test_an_answer_that_leaves_out_a_part_is_asked_for_again(engine):
    with scripted(capex_reply()) as server:
        answer = with_model(engine, server).ask("Why did Nonesuch's capex rise in FY2024?")
    assert {finding.type for finding in answer.attempts[0].findings} == {"incomplete"}
    assert len(answer.attempts) == 2


def test_a_figure_that_the_model_wrote_out_itself_is_asked_for_again(engine):
    def reply(request):
        passage = request.data["passages"][0]
        quote = {"passage": passage["id"], "quote": passage["text"].splitlines()[0]}
        return {"citations": [quote], "answer": "Glider works outlay was $4,321 million in FY2024."}

    with scripted(reply) as server:
        answer = with_model(engine, server).ask(LOOSE)
    assert {finding.type for finding in answer.attempts[0].findings} == {"unsupported"}
    assert len(answer.attempts) == 2
