import json

import pytest
from pydantic import BaseModel

from lazarus.errors import EndpointDownError, InputError, ModelError
from lazarus.models.completion import plain_schema
from lazarus.models.llm import LanguageModel
from tests.support.endpoint import Raw, api_error, completion, scripted


class Part(BaseModel):
    name: str = ""


class Greeting(BaseModel):
    word: str
    parts: list[Part] = []


HELLO = {"word": "hello"}


def model_for(settings, server, **changes):
    return LanguageModel(settings.changed(**server.settings | changes), "scripted")


def ask(model, budget=None, user="{}"):
    return model.complete("Greet.", user, Greeting, budget or model.budget())


@pytest.mark.parametrize(
    "said",
    [
        HELLO,
        '```json\n{"word": "hello"}\n```',
        '<think>{"word": "no"}</think>{"word": "hello"}',
        'Certainly: {"word": "hello",}',
    ],
)
def test_json_is_read_through_its_wrappings(settings, said):
    with scripted(said) as server:
        assert ask(model_for(settings, server)).parsed == Greeting(word="hello")


@pytest.mark.parametrize("said", ["Hello there.", {"other": 1}, "[" * 5000])
def test_a_reply_outside_the_schema_is_not_parsed(settings, said):
    with scripted(said) as server:
        assert ask(model_for(settings, server)).parsed is None


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (completion(HELLO, finish_reason="length"), "cut short"),
        (completion(HELLO, finish_reason=None), "cut short"),
        (completion(None, refusal="No."), "declined"),
        (completion(""), "empty"),
    ],
)
def test_an_unfinished_reply_is_an_error_and_is_still_paid_for(settings, reply, cause):
    with scripted(reply) as server:
        model = model_for(settings, server)
        budget = model.budget()
        with pytest.raises(ModelError, match=cause):
            ask(model, budget)
    assert budget.spent.prompt_tokens > 0
    assert not budget.outage


@pytest.mark.parametrize(
    "reply",
    [
        Raw(body="<html>Sign in</html>", headers={"Content-Type": "text/html"}),
        Raw(body='{"error": {"message": "busy"}}'),
        Raw(body='{"choices": [{"mess'),
        api_error(500, "broken"),
        api_error(401, "bad key"),
    ],
)
def test_a_broken_endpoint_is_not_tried_again_for_the_same_question(settings, reply):
    with scripted(reply) as server:
        model = model_for(settings, server)
        budget = model.budget()
        with pytest.raises(EndpointDownError):
            ask(model, budget)
        seen = len(server.requests)
        with pytest.raises(EndpointDownError):
            ask(model, budget)
    assert len(server.requests) == seen


def test_a_rate_limit_is_waited_out(settings):
    with scripted(api_error(429, "slow down"), HELLO) as server:
        assert ask(model_for(settings, server)).parsed.word == "hello"


@pytest.mark.parametrize("reply", [Raw(drip=True), Raw(429, "{}", {"Retry-After": "100"})])
def test_the_deadline_ends_a_reply_that_would_go_on(settings, reply):
    with scripted(reply) as server, pytest.raises(EndpointDownError, match="in time"):
        ask(model_for(settings, server, llm_deadline=0.3))


def test_the_sdk_has_no_shorter_limit_of_its_own(settings):
    with scripted(HELLO) as server:
        ask(model_for(settings, server, llm_deadline=3000))
    # The SDK tells the server how long it will wait for the reply.
    assert "x-stainless-read-timeout" not in server.requests[0].headers


def test_a_redirect_is_not_followed(settings):
    with scripted(HELLO) as elsewhere:
        onward = Raw(307, headers={"Location": f"{elsewhere.url}/chat/completions"})
        with scripted(onward) as server, pytest.raises(EndpointDownError, match="307"):
            ask(model_for(settings, server))
    assert elsewhere.requests == []


def test_an_ambient_proxy_is_ignored(settings, monkeypatch):
    with scripted(HELLO) as proxy, scripted(HELLO) as server:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        monkeypatch.delenv("NO_PROXY", raising=False)
        ask(model_for(settings, server))
    assert (len(proxy.requests), len(server.requests)) == (0, 1)


def test_ambient_credentials_stay_off_another_server(settings, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "ambient-key")
    monkeypatch.setenv("OPENAI_ORG_ID", "ambient-org")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "ambient-project")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: ambient\nauthorization: ambient")
    with scripted(HELLO) as server:
        ask(model_for(settings, server))
    assert "ambient" not in json.dumps(server.requests[0].headers)


def test_the_sdks_own_variables_work_as_a_pair(settings, monkeypatch):
    with scripted(HELLO) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "paired-key")
        ask(LanguageModel(settings, "scripted"))
    assert server.requests[0].headers["authorization"] == "Bearer paired-key"


def test_a_model_needs_an_address(settings):
    with pytest.raises(InputError, match="LAZARUS_LLM_BASE_URL"):
        LanguageModel(settings, "any")


def test_azure_gets_its_version_and_key_header(settings):
    with scripted(HELLO) as server:
        ask(model_for(settings, server, llm_api_version="2024-10-21", llm_api_key="azure-key"))
    assert server.requests[0].path.endswith("?api-version=2024-10-21")
    assert server.requests[0].headers["api-key"] == "azure-key"


def test_an_error_never_quotes_the_key(settings):
    with scripted(api_error(400, "odd: top-secret")) as server, pytest.raises(ModelError) as caught:
        ask(model_for(settings, server, llm_api_key="top-secret"))
    assert "top-secret" not in str(caught.value)


def test_refused_parameters_are_dropped_once_and_remembered(settings):
    def picky(request):
        for name in ("temperature", "max_tokens", "reasoning_effort", "response_format"):
            if name in request.body:
                return api_error(400, "Unsupported parameter", param=name)
        return HELLO

    with scripted(picky) as server:
        model = model_for(settings, server, llm_reasoning_effort="low")
        ask(model)
        ask(model)
    assert len(server.requests) == 6
    assert server.requests[-1].body.keys() == {"model", "messages", "max_completion_tokens"}


def test_unset_parameters_are_left_out(settings):
    with scripted(HELLO) as server:
        ask(model_for(settings, server, llm_temperature=None))
    assert not {"temperature", "reasoning_effort"} & server.requests[0].body.keys()


def test_tokens_are_priced_and_the_budget_ends_the_asking(settings):
    usage = {"prompt_tokens": 3000, "completion_tokens": 500}
    prices = {"llm_prompt_price": 1, "llm_completion_price": 4, "llm_token_budget": 5000}
    with scripted(completion(HELLO, usage=usage)) as server:
        model = model_for(settings, server, **prices)
        budget = model.budget()
        assert ask(model, budget).usage.cost_usd == pytest.approx(0.005)
        with pytest.raises(ModelError, match="budget"):
            ask(model, budget)
    assert len(server.requests) == 1


def test_a_prompt_that_the_server_cut_is_noticed(settings):
    with scripted(completion(HELLO, usage={"prompt_tokens": 2048})) as server:
        assert ask(model_for(settings, server), user="word " * 8000).prompt_was_cut


def test_the_schema_has_no_references_and_requires_every_field():
    shape = plain_schema(Greeting)
    assert "$ref" not in json.dumps(shape)
    assert shape["required"] == ["word", "parts"]
    assert shape["properties"]["parts"]["items"]["required"] == ["name"]
