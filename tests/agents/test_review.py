import pytest

from tests.support.endpoint import scripted
from tests.support.replies import CAPEX, capex_reply, fact_id, with_model

RANKED = "What was Nonesuch's windsocks operating income in 2024?"


def review(grounded=True, complete=True):
    return {"grounded": grounded, "complete": complete, "reason": "It reads oddly."}


def test_a_second_model_reviews_the_cited_pages_and_can_add_a_doubt(engine):
    with scripted(capex_reply(), review(grounded=False)) as server:
        judged = {"llm_judge": True, "llm_judge_model": "other", "retries": 0}
        answer = with_model(engine, server, **judged).ask(CAPEX)
    assert [request.body["model"] for request in server.requests] == ["scripted", "other"]
    assert "(128)" in server.requests[1].data["passages"][0]["text"]
    assert answer.status == "unverified"


def test_a_review_cannot_overrule_a_contradicted_number(engine):
    with scripted(review(grounded=True)) as server:
        verdict = with_model(engine, server, llm_judge=True).verify(CAPEX, "It was $128 billion.")
    assert verdict.verdict == "contradicted"


def test_an_answer_with_no_page_to_show_is_not_reviewed(engine):
    with scripted(review(grounded=False)) as server:
        judged = with_model(engine, server, llm_judge=True, llm_context_tokens=1024)
        verdict = judged.verify(CAPEX, "It was $128 million.")
    assert (verdict.verdict, server.requests) == ("supported", [])
    assert "review did not run" in verdict.notes[0]


@pytest.mark.parametrize("question", [RANKED, f"For a covenant review: {CAPEX}"])
def test_the_analysts_reading_is_reviewed_unless_the_question_is_plain(engine, question):
    with scripted(review()) as server:
        answer = engine.variant(**server.settings).ask(question)
    assert [request.data["question"] for request in server.requests] == [question]
    assert (answer.status, answer.attempts[0].reasoner) == ("verified", "builtin")


def test_the_model_may_overrule_a_reading_that_its_review_has_doubted(engine):
    def reply(request):
        results = [{"id": "r1", "expression": fact_id(request, "Kites")}]
        return {"results": results, "final": "r1", "answer": "It was {r1}."}

    misread = engine.ask(RANKED).value
    with scripted(review(complete=False), reply, review()) as server:
        answer = engine.variant(**server.settings).ask(RANKED)
    assert {attempt.reasoner for attempt in answer.attempts} == {"llm"}
    assert answer.value != misread
    assert all(finding.expected != misread for finding in answer.attempts[0].findings)
