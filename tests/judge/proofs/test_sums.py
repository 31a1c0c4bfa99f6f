"""Arithmetic that a sentence gives in words."""

import pytest

from tests.judge.proofs.test_figures import judge
from tests.support.models import Fixed

WORKINGS = {
    "after": ("In 2024, invoice volume of $383 million less tolling fees of $190 million leaves "
              "{} million.", "$193", "$183"),
    "before": ("The gap in 2024 was {} million: invoice volume of $383 million less tolling fees "
               "of $190 million.", "$193", "$203"),
    "plus": ("In 2024, invoice volume of $383 million plus tolling fees of $190 million comes to "
             "{} million.", "$573", "$583"),
    "a share": ("In 2024, tolling fees of $190 million on $383 million of invoice volume works "
                "out to {}.", "49.6%", "46.9%"),
}  # fmt: skip


@pytest.mark.parametrize("kind", WORKINGS)
def test_a_result_is_recomputed_from_the_proved_figures_beside_it(lookalikes, kind):
    text, right, wrong = WORKINGS[kind]
    claims = judge(lookalikes, text.format(right), Fixed(1.0)).claims
    assert [claim.status for claim in claims if right in claim.text] == ["derived"]
    judgement = judge(lookalikes, text.format(wrong), Fixed(1.0))
    assert (judgement.verdict, judgement.findings[0].type) == ("contradicted", "arithmetic")


@pytest.mark.parametrize(
    "text",
    [
        "Net income in 2024 was $193 million: invoice volume of $383 million less tolling fees "
        "of $190 million.",
        "In 2024, invoice volume of $447 million less tolling fees of $190 million leaves "
        "$257 million.",
    ],
    ids=["the result's name", "an operand"],
)
def test_sound_arithmetic_does_not_excuse_a_wrong_line(lookalikes, text):
    assert judge(lookalikes, text, Fixed(1.0)).verdict == "contradicted"
