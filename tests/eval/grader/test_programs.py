import pytest

from lazarus.eval.grader.programs import read_program, same_program
from lazarus.values.answer import Calculation, Operand

GROWTH = "subtract(1200, 1000), divide(#0, 1000)"


def calculation(expression, **printed):
    place = {"label": "", "period": "", "unit": "usd", "sha256": "", "page": 1, "scale": 1000}
    operands = [Operand(name=name, amount=n * 1000, **place) for name, n in printed.items()]
    return Calculation(formula="", operands=operands, expression=expression)


@pytest.mark.parametrize(
    ("expression", "printed", "same"),
    [
        ("(a - b) / b * 100", {"a": 1200, "b": 1000}, True),
        ("a / b - 1", {"a": 1200, "b": 1000}, True),
        ("(a - b) / a", {"a": 1200, "b": 1000}, False),
        ("(b - a) / b", {"a": 1200, "b": 1000}, False),
        ("a / b", {"a": 300, "b": 1500}, False),  # the right result, by chance
        ("a /", {"a": 1}, False),
    ],
)
def test_a_program_is_the_same_however_it_is_arranged(expression, printed, same):
    assert same_program(read_program(GROWTH, []), calculation(expression, **printed)) is same


def test_a_program_over_a_row_reads_the_table():
    gold = read_program("table_average(kites, none)", [["kites", "$ 1200", "900"]])
    assert same_program(gold, calculation("(a + b) / 2", a=1200, b=900))


def test_no_calculation_and_a_malformed_program_match_nothing():
    assert not same_program(read_program(GROWTH, []), None)
    assert not same_program(read_program("divide(#3, 2)", []), calculation("a", a=2))
