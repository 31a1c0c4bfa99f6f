"""A model's sound arithmetic is no answer if it is not the arithmetic that was asked for."""

from dataclasses import replace

import pytest

from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.references import Reference
from lazarus.judge.relevance.operations import other_operation
from lazarus.values.facts import Fact


@pytest.fixture
def read(lookalikes):
    return lambda question: lookalikes.wiring.analyst().read(question, lookalikes.corpus())


@pytest.fixture
def parts(lookalikes):
    corpus = lookalikes.corpus()
    sha256 = corpus.filings[0].sha256
    table = next(table for table in corpus.tables(sha256) if table.statement)
    return [Proof.printed(Fact(sha256, table, cell)) for cell in table.cells[:3]]


def test_a_ratio_is_not_answered_in_dollars(read, parts):
    request = read("Acme's quick ratio in 2024?")
    in_dollars = Proof.derived(parts[0].amount, "usd", "{0} + {1} - {2}", parts)
    assert "a ratio was asked for" in other_operation(in_dollars, request, None)
    assert not other_operation(replace(in_dollars, unit="ratio"), request, None)


@pytest.mark.parametrize(("sign", "is_sound"), [("+", True), ("-", False)])
def test_a_total_subtracts_nothing(read, parts, sign, is_sound):
    request = read("Acme's net sales for 2022, 2023 and 2024 combined?")
    proof = Proof.derived(parts[0].amount, "usd", f"{{0}} + {{1}} {sign} {{2}}", parts)
    assert is_sound == (not other_operation(proof, request, None))


def test_a_change_is_not_taken_backwards(read, parts):
    request = read("What was the change in Acme's net sales in 2024?")
    right = Proof.derived(parts[0].amount - parts[1].amount, "usd", "{0} - {1}", parts[:2])
    reference = Reference((right,), (), None, "")
    assert "wrong way" in other_operation(replace(right, amount=-right.amount), request, reference)
    assert not other_operation(right, request, reference)
