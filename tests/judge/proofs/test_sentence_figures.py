"""A sentence with several figures proves only the one that the claim is about."""

import pytest


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("In 2024, Acme shipped {} anvils.", "6,100", "7,300"),
        ("As of December 31, 2024, {} remained available.", "$11 million of the $15 million "
         "share repurchase authorization", "$15 million"),
        ("Acme's advertising costs were {} million in 2023.", "$96", "$92"),
    ],
    ids=["neighbour", "whole", "year"],
)  # fmt: skip
def test_another_figure_of_the_same_sentence_is_not_supported(lookalikes, text, right, wrong):
    judgement = lookalikes.verify(None, text.format(right))
    assert judgement.verdict == "supported", judgement.findings
    assert lookalikes.verify(None, text.format(wrong)).verdict != "supported"
