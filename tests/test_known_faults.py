"""Faults that are known and not yet fixed. Once one is, its test moves to where it belongs."""

import pytest

from lazarus import Lazarus
from tests.support.replies import CAPEX

LEXICAL = {"dense": False, "rerank": False}


def known_fault(reason):
    return pytest.mark.xfail(reason=reason, raises=AssertionError, strict=True)


@known_fault("the earlier figure does not take its line from the question")
def test_a_figure_for_comparison_is_supported_when_only_the_question_names_the_line(engine):
    answer = "Nonesuch spent $0.128 billion in 2024, up from $97 million in 2023."

    with Lazarus(engine.settings.home, **LEXICAL) as app:
        assert app.verify(CAPEX, answer).verdict == "supported"
