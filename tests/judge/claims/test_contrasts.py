import pytest

from lazarus.corpus.sentences import read_figures
from lazarus.finance.catalogue import catalogue_at
from lazarus.judge.claims.clauses import split_clauses
from lazarus.judge.claims.contrasts import with_signed_bases
from lazarus.judge.claims.idioms import with_plain_changes
from lazarus.judge.claims.markup import to_plain
from lazarus.judge.claims.naming import completed

M = 10**6


def figures_of(text):
    sentence = with_plain_changes(to_plain(text)).text
    figures = with_signed_bases(read_figures(sentence), sentence)
    clauses = split_clauses(sentence, (0, len(sentence)))
    own = [next(c.text for c in clauses if figure.span[0] < c.span[1]) for figure in figures]
    return completed(figures, sentence, own, catalogue_at(None))


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("Adjusted EBITDA swung to $9 million from a loss of $3 million.", -3 * M),
        ("The operating loss was $1 million, against a $6 million profit.", 6 * M),
    ],
)
def test_a_loss_or_a_profit_that_it_moved_from_is_the_same_line_earlier(text, amount):
    now, then = figures_of(text)
    assert (then.line, then.amount, then.comparative) == (now.line, amount, True)


def test_another_line_that_it_is_set_against_is_for_the_same_time():
    cash, debt = figures_of("Operations generated $5 million, against capex of $4 million.")
    assert (cash.line, debt.line, debt.comparative) == ("Operations generated", "capex", False)


def test_a_clause_with_its_own_subject_takes_no_line_from_the_one_before():
    *_, now, then = figures_of(
        "Selling expenses fell to $31 million from $37 million, and the net loss attributable to "
        "the company narrowed to $1 million from $12 million."
    )
    assert now.line == then.line == "net loss attributable to the company"


def test_each_operand_has_the_time_that_owns_it():
    _, half, quarter = figures_of(
        "About $3 million: the first half's $7 million less the second quarter's $4 million."
    )
    assert (half.undated.months, half.measure != "change", quarter.undated.months) == (6, True, 3)
