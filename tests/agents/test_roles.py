import pytest

from lazarus.agents.roles import pick_roles
from tests.support.endpoint import scripted
from tests.support.replies import CAPEX, capex_reply, with_model


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("What was the gross margin?", {"quantitative"}),
        ("Which lawsuits concern the new product?", {"legal", "company"}),
        ("Where is it based?", {"general"}),
    ],
)
def test_only_the_roles_that_a_question_needs_are_called(question, names):
    assert {role.name for role in pick_roles(question)} == names


def test_the_roles_notes_are_merged_into_one_answer_that_the_judge_checks(engine):
    def reply(request):
        return capex_reply()(request) if "analysts_notes" in request.data else {"notes": "Page 7."}

    with scripted(reply) as server:
        answer = with_model(engine, server, roles=True).ask(CAPEX)
    *roles, last = server.requests
    assert list(last.data["analysts_notes"].values()) == ["Page 7."] * len(roles) != []
    assert answer.status == "verified"


def test_roles_are_off_unless_set(engine):
    with scripted(capex_reply()) as server:
        with_model(engine, server).ask(CAPEX)
    assert len(server.requests) == 1
