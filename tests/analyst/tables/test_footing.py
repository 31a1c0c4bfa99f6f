from decimal import Decimal

from lazarus.analyst.tables.footing import find_sums


def sums(*rows, digit=1, **options):
    amounts = [row and [Decimal(one) for one in row] for row in rows]
    found = find_sums(amounts, Decimal(digit), **options)
    return {total: [(term.row, term.sign) for term in terms] for total, terms in found.items()}


def test_a_total_stands_for_its_terms_from_then_on():
    found = sums([11, 13], [20, 27], [31, 40], [5, 9], [36, 49])
    assert found == {2: [(0, 1), (1, 1)], 4: [(2, 1), (3, 1)]}


def test_costs_printed_as_positive_are_subtracted():
    assert sums([90, 80], [50, 41], [7, 6], [33, 33]) == {3: [(0, 1), (1, -1), (2, -1)]}
    assert sums([90, 80], [50, 41], [7, 6], [33, 33], signed=False) == {}


def test_mixed_signs_need_a_second_column_to_bear_them_out():
    assert sums([90, 80], [50, 41], [7, 6], [47, 45]) == {3: [(0, 1), (1, -1), (2, 1)]}
    assert sums([90], [50], [7], [47]) == {}


def test_a_sum_must_hold_in_every_column():
    assert sums([11, 13], [20, 27], [31, 45]) == {}


def test_only_a_large_total_may_be_off_by_rounding():
    assert sums([7682], [9129], [166], [16978]) == {3: [(0, 1), (1, 1), (2, 1)]}
    assert sums([7], [19], [3], [30]) == {}


def test_a_row_that_is_no_amount_is_passed_over():
    assert sums([11], None, [20], [31]) == {3: [(0, 1), (2, 1)]}


def test_the_last_line_of_equity_is_not_taken_for_assets_less_the_rest():
    assets, debt, stock, retained, both = [100, 90], [55, 52], [14, 13], [31, 25], [100, 90]
    assert sums(assets, debt, stock, retained, both) == {4: [(1, 1), (2, 1), (3, 1)]}
