from lazarus.corpus.tables.units.scale import read_scale
from lazarus.finance.scales import SCALES, scale_of


def test_a_scale_is_read_in_any_case_number_and_short_form():
    assert {scale_of(word) for word in ("million", "Millions", "MM", "mln")} == {10**6}


def test_a_table_may_be_in_any_of_the_scales():
    assert {word: read_scale(f"Payments (in {word}s)").money for word in SCALES} == SCALES
