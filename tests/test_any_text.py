"""Whatever is typed gets a result or a `LazarusError`. benchmarks/fuzz.py tries far more."""

from contextlib import suppress

import pytest
from hypothesis import given

from lazarus import Lazarus
from lazarus.errors import InputError
from tests.support import fragments
from tests.support.fragments import texts

questions = texts(fragments.QUESTIONS, fragments.QUESTION)
answers = texts(fragments.ANSWERS, fragments.ANSWER)


@pytest.fixture(scope="module")
def lazarus(two_companies):
    with Lazarus(two_companies.settings.home, dense=False, rerank=False) as opened:
        yield opened


# Only `InputError` is let through: a `JudgeError` would be a crash under another name.
@given(questions)
def test_any_question_is_answered_or_refused_with_a_reason(lazarus, question):
    with suppress(InputError):
        answer = lazarus.ask(question)
        assert answer.answer.strip()
        assert (answer.status == "abstained") == bool(answer.abstention)


@given(questions, answers)
def test_any_answer_gets_a_verdict(lazarus, question, answer):
    with suppress(InputError):
        verification = lazarus.verify(question, answer)
        assert 0 <= verification.score <= 1
