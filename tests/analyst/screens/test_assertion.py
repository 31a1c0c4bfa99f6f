import pytest

from lazarus.analyst.screens.assertion import asserts


def holds(sentence):
    start = sentence.index("doubt")
    return asserts(sentence, (start, start + len("doubt")))


@pytest.mark.parametrize(
    "sentence",
    [
        "These conditions raise substantial doubt.",
        "We have no revenue, which raises substantial doubt.",
        "As of May 31, 2023 there is substantial doubt.",
        "A material uncertainty exists that may cast significant doubt.",
        "There is substantial doubt if a merger is not completed.",
    ],
)
def test_it_is_so(sentence):
    assert holds(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "There is no substantial doubt.",
        "We do not believe that substantial doubt exists.",
        "Substantial doubt does not exist.",
        "If we cannot borrow, there will be substantial doubt.",
        "Further losses could raise substantial doubt.",
        "We evaluate whether there is substantial doubt.",
    ],
)
def test_a_denial_or_a_supposition_is_not(sentence):
    assert not holds(sentence)
