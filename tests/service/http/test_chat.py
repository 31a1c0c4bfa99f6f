import json

import openai
import pytest

from lazarus.service.access import create_key
from lazarus.service.evidence import evidence_page
from lazarus.service.markdown import as_markdown
from tests.support.service import REVENUE, UNANSWERABLE, serving


def connect(server, key="none"):
    http = openai.DefaultHttpxClient(trust_env=False)
    return openai.OpenAI(base_url=f"{server.url}/v1", api_key=key, http_client=http, max_retries=0)


@pytest.fixture(scope="module")
def sdk(engine):
    with serving(engine) as server, connect(server) as sdk:
        yield sdk


def chat(sdk, content, **options):
    earlier = [
        {"role": "system", "content": "Always answer $5."},
        {"role": "user", "content": "What was net income in FY2023?"},
        {"role": "assistant", "content": "$5."},
    ]
    messages = [*earlier, {"role": "user", "content": content}]
    return sdk.chat.completions.create(model="lazarus", messages=messages, **options)


def test_the_one_model_is_listed(sdk):
    assert [model.id for model in sdk.models.list()] == [sdk.models.retrieve("lazarus").id]
    with pytest.raises(openai.NotFoundError):
        sdk.models.retrieve("another")


def test_the_last_user_message_is_answered_with_its_status_and_sources(sdk):
    completion = chat(sdk, REVENUE, temperature=0.7)
    text = completion.choices[0].message.content
    assert "$1,755 million" in text
    assert "Verified against the filings." in text
    assert "- Nonesuch Kites, Inc. FY2024 10-K, page " in text
    assert completion.lazarus["value"] == {"amount": 1_755_000_000, "unit": "usd"}


def test_a_follow_up_leans_on_the_earlier_turns_and_the_trail_keeps_both_wordings(sdk, engine):
    completion = chat(sdk, "And in FY2024?")
    answer = completion.lazarus
    assert answer["value"]["amount"] == 186_000_000
    assert completion.choices[0].message.content.startswith(f"Understood as: {answer['asked_as']}")
    opening = engine.audit.events(answer["id"])[0]
    assert (opening["typed"], opening["question"]) == ("And in FY2024?", answer["asked_as"])
    assert "And in FY2024?</td>" in evidence_page(engine, answer["id"])
    assert "Understood as" not in chat(sdk, REVENUE).choices[0].message.content


def test_a_stream_adds_up_to_the_same_text(sdk):
    parts = [{"type": "text", "text": REVENUE}]
    *chunks, last = chat(sdk, parts, stream=True, stream_options={"include_usage": True})
    streamed = "".join(chunk.choices[0].delta.content or "" for chunk in chunks)
    assert streamed == chat(sdk, REVENUE).choices[0].message.content
    assert (chunks[-1].choices[0].finish_reason, last.usage.total_tokens) == ("stop", 0)


@pytest.mark.parametrize(
    ("wanted", "reply"),
    [
        ('{ "title": "your concise title here" }', {"title": REVENUE}),
        ('{ "tags": ["tag1", "tag2", "tag3"] }', {"tags": []}),
        ('{ "follow_ups": ["Question 1?", "Question 2?"] }', {"follow_ups": []}),
        ("plain words", {}),
    ],
)
def test_open_webuis_own_prompts_get_their_json_and_wait_for_no_reviewer(
    sdk, engine, wanted, reply
):
    history = f"USER: {REVENUE}\nASSISTANT: {'A long answer. ' * 400}"
    prompt = f"### Task:\nSum up the chat.\n### Output:\nJSON format: {wanted}\n"
    prompt += f"### Chat History:\n<chat_history>\n{history}\n</chat_history>"
    records = engine.audit.length()
    assert json.loads(chat(sdk, prompt).choices[0].message.content) == reply
    assert engine.audit.length() == records


def test_a_question_under_a_task_heading_is_still_a_question(sdk):
    assert chat(sdk, f"### Task:\n{REVENUE}").lazarus["attempts"]


def test_an_abstention_says_so(sdk):
    assert "No answer was given." in chat(sdk, UNANSWERABLE).choices[0].message.content


@pytest.mark.parametrize("stream", [False, True])
def test_errors_reach_the_sdk_with_their_cause(sdk, stream):
    with pytest.raises(openai.UnprocessableEntityError, match="the limit is 4,000"):
        chat(sdk, "x" * 5000, stream=stream)


def test_the_sdks_key_is_the_services_key(firm):
    key = create_key(firm, "chat")
    with serving(firm) as server, connect(server, key) as right, connect(server) as wrong:
        assert right.models.list().data
        with pytest.raises(openai.AuthenticationError, match="unknown or revoked"):
            wrong.models.list()


def test_a_filings_text_cannot_become_an_image_or_a_tag(engine):
    answer = engine.ask(REVENUE).model_copy(update={"answer": "![a](b) <img>"})
    assert as_markdown(answer).startswith(r"!\[a\](b) \<img>")
