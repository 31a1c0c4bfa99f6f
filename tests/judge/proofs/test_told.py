"""A sentence with several figures proves only the one that the claim is about."""

from contextlib import closing

import pytest

from lazarus.engine import Engine
from lazarus.settings import Settings
from tests.support.filings import write_filing

PROSE = [
    "In 2024, we produced 7,300 anvils and shipped 6,100 anvils.",
    "As of December 31, 2024, $11 million of the $15 million share repurchase authorization "
    "remained available.",
    "Advertising costs were $92 million, $96 million and $80 million in 2024, 2023 and 2022, "
    "respectively.",
]


@pytest.fixture(scope="module")
def acme(tmp_path_factory):
    folder = tmp_path_factory.mktemp("told")
    with closing(Engine(Settings.load(home=folder / "home", dense=False, rerank=False))) as engine:
        engine.ingest([write_filing(folder / "annual.pdf", [PROSE], year=2024)], vectors=False)
        yield engine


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
def test_another_figure_of_the_same_sentence_is_not_supported(acme, text, right, wrong):
    judgement = acme.verify(None, text.format(right))
    assert judgement.verdict == "supported", judgement.findings
    assert acme.verify(None, text.format(wrong)).verdict != "supported"
