from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lazarus.corpus.sentences import period_of, read_figures
from lazarus.corpus.tables.periods.calendar import FiscalCalendar
from lazarus.finance.periods import Period
from lazarus.finance.quantities import find_quantities
from lazarus.values.filing import Identity

ANNUAL = FiscalCalendar.of(Identity(form="10-K", period_end=date(2024, 12, 31), fiscal_year=2024))
INTERIM = FiscalCalendar.of(
    Identity(form="10-Q", period_end=date(2024, 6, 30), fiscal_year=2024, fiscal_quarter=2)
)


def read(sentence, *fields):
    rows = [[getattr(figure, name) for name in fields] for figure in read_figures(sentence)]
    return [tuple(row) if len(row) > 1 else row[0] for row in rows]


def periods(sentence, calendar=ANNUAL, context=None):
    return [str(period_of(figure, calendar, context)) for figure in read_figures(sentence)]


@pytest.mark.parametrize(
    ("sentence", "lines"),
    [
        (
            "Selling, general and administrative costs were $6 million.",
            ["Selling, general and administrative costs"],
        ),
        ("However, SG&A was $6 million.", ["SG&A"]),
        ("Online sales, which include pickups, were $6 million.", ["Online sales"]),
        ("Revenue was $9 million and our net income was $2 million.", ["Revenue", "net income"]),
        ("We paid cash dividends of $8 million.", ["cash dividends paid"]),
        ("We recorded $8 million of impairments.", ["impairments"]),
        ("The board approved a $15 million repurchase program.", ["repurchase program"]),
        (
            "Sales were $5 million in Europe and $3 million in Asia.",
            ["Sales in Europe", "Sales in Asia"],
        ),
        (
            "We had a $9 million gain on land and legal costs of $5 million.",
            ["gain on land", "legal costs"],
        ),
        ("Excluding Canada, sales were $5 million.", ["sales excluding Canada"]),
        ("Sales were $10 million, 5% higher than in 2022.", ["Sales", "Sales"]),
        ("It was $5 million.", [""]),
        ("Sales and net income were $5 and $1, respectively.", ["Sales", "net income"]),
        ("Basic and diluted EPS were $5 and $4, respectively.", ["Basic EPS", "diluted EPS"]),
        ("Adjusted EPS 2 of $5.70", ["", "Adjusted EPS"]),
        ("Given the law, including a new levy, our tax rate was 21%.", ["tax rate"]),
        ("There was $7 million of amortization.", ["amortization"]),
        ("We had 650 holders of record.", ["holders of record"]),
        ("Cash paid to the Company by tenants was $5.", ["Cash paid to the Company by tenants"]),
        (
            "It was due to sales of property and equipment of $5.",
            ["sales of property and equipment"],
        ),
        (
            "We issued 500 warrants at an exercise price of $2.50.",
            ["warrants issued", "exercise price of warrants issued"],
        ),
        (
            "It reflects $9 million of proceeds from debt and $3 million of fees.",
            ["proceeds from debt", "fees"],
        ),
        ("We repurchased 5 million shares.", ["shares repurchased"]),
        ("The $9 million (39%) increase in rent was due to growth.", ["rent", "rent"]),
        ("It reflects a $9 million or 39% increase in rent.", ["rent", "rent"]),
        (
            "Three customers were 18%, 33% and 9% of sales.",
            ["second largest customer", "largest customer", "third largest customer"],
        ),
        ("We paid $3 million in 2023 to our U.S. pension plans.", ["U.S. pension plans paid"]),
    ],
)
def test_a_figure_is_named_by_its_own_clause(sentence, lines):
    assert read(sentence, "line") == lines


def test_a_counted_noun_makes_a_count():
    sentence = "We operated 2,347 stores, compared with 2,335 a year earlier."
    assert read(sentence, "line", "unit") == [("stores", "count")] * 2


@pytest.mark.parametrize("sentence", ["The lease runs for 12 years.", "Pillar 1 sets the minimum."])
def test_a_term_or_a_name_counts_nothing(sentence):
    assert read(sentence, "unit") == [None]


@pytest.mark.parametrize("written", ["6.94:1", "6.94 to 1.00", "6.94"])
def test_a_ratio_is_one_figure(written):
    assert read(f"Our leverage ratio was {written} at year end.", "unit") == ["ratio"]


def test_a_count_in_words_is_read_only_on_request_and_only_where_it_counts_them_all():
    told = "We had forty-three full-time employees, and we had two customers that paid late."
    assert [figure.amount for figure in read_figures(told, spelt=True)] == [43]
    assert read_figures(told) == ()


def test_a_move_has_its_rate_its_end_and_its_start():
    assert read(
        "Sales fell 8% to $46 million from $50 million.", "amount", "measure", "comparative"
    ) == [
        (-8, "growth", False),
        (46 * 10**6, "level", False),
        (50 * 10**6, "level", True),
    ]


def test_points_are_a_change_and_no_growth_rate():
    sentence = "Margin was 13.5%, down 50 basis points, and the tax rate rose 2 points."
    assert read(sentence, "amount", "measure")[1:] == [(-0.5, "change"), (2, "change")]


def test_a_share_has_its_whole():
    sentence = "R&D was 12% of revenue, versus 11%."
    assert read(sentence, "line", "measure", "whole") == [("R&D", "share", "revenue")] * 2


def test_a_cause_is_a_component_with_a_line_of_its_own():
    sentence = "Sales decreased 1.8%, reflecting a 1% decrease in traffic and a 2% rise in prices."
    assert read(sentence, "line", "amount", "component")[1:] == [
        ("traffic", -1, True),
        ("prices", 2, True),
    ]
    assert read("Currency reduced sales by $4 million.", "line", "component") == [("sales", True)]


def test_a_loss_is_negative_but_credit_losses_are_not():
    assert read("We reported a net loss of $4 million, or $2 per share.", "amount") == [-4e6, -2]
    assert read("Provision for credit losses was $4 million.", "amount") == [4e6]


@pytest.mark.parametrize(
    ("sentence", "ends", "kind"),
    [
        (
            "Sales are expected to be between $160 million and $167 million.",
            (160e6, 167e6),
            "level",
        ),
        ("We expect revenue of $11.5-12.5 billion.", (11.5e9, 12.5e9), "level"),
        ("We expect sales to grow 3% to 5%.", (3, 5), "growth"),
        ("We expect sales to decline 2% to 4%.", (-4, -2), "growth"),
    ],
)
def test_a_range_has_a_low_and_a_high_end(sentence, ends, kind):
    found = {figure.measure: figure for figure in read_figures(sentence)}
    assert (found["low"].amount, found["high"].amount) == ends
    assert {(f.range_of, f.basis) for f in found.values()} == {(kind, ("guidance",))}


def test_what_guidance_is_compared_with_is_guidance_only_if_it_says_so():
    actual = "Income is expected to be $7 million, compared with $2 million in 2022."
    assert read(actual, "basis") == [("guidance",), ()]
    former = "EPS is now expected to be $6.10 to $6.20, up from prior guidance of $5.90 to $6.10."
    assert read(former, "measure", "comparative")[2:] == [("low", True), ("high", True)]
    assert set(read(former, "basis", "unit")) == {(("guidance",), "usd_per_share")}


def test_what_was_done_is_no_guidance_though_a_plan_comes_first():
    sentence = "We plan to open 80 stores, and in 2024 we opened 12 stores."
    assert read(sentence, "basis") == [("guidance",), ()]


def test_expected_credit_losses_are_no_guidance():
    assert read("Expected credit losses were $7 million.", "basis") == [()]


def test_a_basis_in_brackets_stays_there():
    sentence = "Revenue grew 12% (9% in constant currency) to $5.2 billion."
    assert read(sentence, "basis") == [(), ("constant_currency",), ()]


def test_a_bound_is_kept():
    assert read("We expect capex to exceed $9 billion.", "line", "bound") == [("capex", "above")]


def test_a_supposed_figure_has_no_measure():
    assert read("A 10% rise in rates would cut income by $5 million.", "measure") == [None, None]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "Rent was $3 million, $2 million and $1 million in 2024, 2023 and 2022, respectively.",
            ["FY2024", "FY2023", "FY2022"],
        ),
        ("Rent was $3 million and $2 million in 2024, 2023 and 2022.", ["None", "None"]),
        (
            "In 2024, rent was $3 million, compared to $2 million in 2023, up $1 million.",
            ["FY2024", "FY2023", "FY2024"],
        ),
        (
            "Rent in Q1 2024 was $3 million, versus $2 million a year earlier.",
            ["Q1 FY2024", "Q1 FY2023"],
        ),
        (
            "Rent in Q1 2024 was $3 million, up from $2 million in the prior quarter.",
            ["Q1 FY2024", "Q4 FY2023"],
        ),
        ("Margin fell from 25% in 2022 to 18% in 2023.", ["FY2022", "FY2023"]),
        ("Margin rose from 24% to 29% in 2024 compared to 2023.", ["FY2023", "FY2024"]),
        ("Rent rose $5 million, or 4%, in 2023.", ["FY2023", "FY2023"]),
        ("In 2024, rent was $3 million, compared with $2 million.", ["FY2024", "None"]),
        ("We issued $3 million of notes due 2031.", ["None"]),
        ("Rent was as follows: 2023 ($2 million), 2024 ($3 million).", ["FY2023", "FY2024"]),
        ("We paid $2 million of rent and $1 million of tax in 2023.", ["FY2023", "FY2023"]),
        ("We expect to pay $2 million over the next fiscal year.", ["FY2025"]),
        ("We expect to pay $2 million over the next 12 months.", ["None", "None"]),
        ("Rent was nil and $2 million in 2024 and 2023, respectively.", ["FY2023"]),
        (
            "Rent was $3 million (9% of sales) and $2 million (8% of sales) in 2024 and 2023.",
            ["FY2024", "FY2024", "FY2023", "FY2023"],
        ),
        ("At December 31, 2024, cash was $5 (December 31, 2023 - $4).", ["FY2024", "FY2023"]),
        ("Rent was $9 million, including $1 million of fees, in 2023.", ["FY2023", "FY2023"]),
        ("On May 4, 2023, we granted 500 options that vest January 1, 2026.", ["Q2 FY2023"]),
        ("On May 4, 2023, we extended the note to May 4, 2025 for a fee of $500.", ["Q2 FY2023"]),
        (
            "In the quarter ended June 30, 2024, rent was $5 (2024 - $4).",
            ["Q2 FY2024", "Q2 FY2023"],
        ),
        ("In 2023, we recorded $500 for options granted in 2021.", ["FY2023"]),
        ("At June, 30, 2023, cash was $5.", ["Q2 FY2023"]),
        ("At December 31, 2023, backlog for 2024 through 2026 was $950.", ["FY2023"]),
        ("Rent was $3 million in2023.", ["FY2023"]),
        ("On April 13, 2023, we sold 500 units.", ["Q2 FY2023"]),
        ("At the start of 2024, debt was $3 million.", ["FY2023"]),
        ("The 2021 plan covers 500 shares.", ["None"]),
        ("In March 2024, we repurchased $3 million of stock.", ["None"]),
    ],
)
def test_each_figure_has_its_own_period(sentence, expected):
    assert periods(sentence) == expected


def test_three_and_six_months_are_two_periods():
    sentence = (
        "For the three and six months ended June 30, 2024, rent was $3 million and $5 million."
    )
    assert periods(sentence, INTERIM) == ["Q2 FY2024", "6 months to Q2 FY2024"]


def test_the_year_to_date_is_not_the_quarter():
    sentence = "On a year-to-date basis, we paid dividends of $4 million."
    assert periods(sentence, INTERIM, Period(2024, None, 3, 2)) == ["6 months to Q2 FY2024"]


def test_a_date_is_an_instant():
    (figure,) = read_figures("At the end of fiscal 2023, debt was $3 million.")
    assert period_of(figure, ANNUAL) == Period(2023, None, 0, 4)


def test_the_context_dates_only_a_figure_with_no_time_of_its_own():
    context = Period(2024, None, 12)
    sentence = "Rent was $3 million, against $2 million last year."
    assert periods(sentence, context=context) == ["FY2024", "FY2023"]
    assert periods("We have $3 million of notes due 2031.", context=context) == ["None"]


def test_a_year_that_has_not_ended_has_guidance_but_no_result():
    assert periods("In 2024 we paid $3 million.", INTERIM) == ["None"]
    assert periods("We expect to pay $3 million in 2024.", INTERIM) == ["FY2024"]
    assert periods("We expect first-quarter sales of $3 million.") == ["Q1 FY2025"]


PIECES = "sales rose to from and , ( ) of $5 million 3% 2 in 2023 Q1 between a year ago ¤ ; or"


@given(st.lists(st.sampled_from(PIECES.split()), max_size=25))
def test_any_text_gives_one_figure_for_each_quantity(words):
    sentence = " ".join(words)
    assert tuple(read(sentence, "quantity")) == find_quantities(sentence)
    assert len(periods(sentence)) == len(find_quantities(sentence))


def _told(sentence):
    return [(f.line.lower(), f.period and f.period.year, f.basis) for f in read_figures(sentence)]


def test_a_dated_line_that_guidance_is_compared_with_is_no_guidance():
    sentence = "We expect 2024 sales to be $9 million, as compared to 2023 sales of $8 million."
    assert _told(sentence) == [("sales", 2024, ("guidance",)), ("sales", 2023, ())]


def test_a_clause_in_brackets_does_not_part_a_figure_from_its_year():
    sentence = "We expect capex of $9 million (including tools which we will lease) in 2024."
    assert _told(sentence) == [("capex", 2024, ("guidance",))]


def test_a_figure_may_be_the_subject_of_what_is_expected():
    sentence = "About $9 million of severance will be recognized in 2024."
    assert _told(sentence) == [("severance", 2024, ("guidance",))]
    assert _told("We booked $9 million of severance that will be paid in 2024.")[0][2] == ()


def test_a_list_by_year_keeps_the_line_that_opens_it():
    sentence = (
        "Amortization will be as follows: 2024 – $3 million; 2025 – $2 million and "
        "2026 – $1 million."
    )
    assert _told(sentence) == [("amortization", y, ("guidance",)) for y in (2024, 2025, 2026)]


def test_each_of_the_next_years_dates_a_list():
    sentence = (
        "We expect amortization of $3 million, $2 million and $1 million in each of the next "
        "three years."
    )
    assert [figure.undated.years_back for figure in read_figures(sentence)] == [-1, -2, -3]


@pytest.mark.parametrize(
    ("sentence", "counts"),
    [
        ("Our headcount was 125,665.", [("headcount", 125665)]),
        ("Monthly active users grew 33% to 49 million.", [("monthly active users", 49e6)]),
        (
            "We sold 3.7 billion and 3.3 billion cases in 2024 and 2023, respectively.",
            [("cases sold", 3.7e9), ("cases sold", 3.3e9)],
        ),
        ("We deployed 31.4 GWh of storage.", [("gwh of storage deployed", 31.4)]),
        (
            "We produced 900 anvils and delivered 800 anvils.",
            [("anvils produced", 900), ("anvils delivered", 800)],
        ),
        ("Office 365 subscribers rose to 23 million.", [("office 365 subscribers", 23e6)]),
        ("Home closings fell 5% to 5,744.", [("home closings", 5744)]),
        ("Sales fell 5% to 125,665.", []),
        ("Sales were 125,665.", []),
    ],
)
def test_counts_are_known_by_their_line_their_list_or_their_unit(sentence, counts):
    found = [(f.line.lower(), float(f.amount)) for f in read_figures(sentence) if f.unit == "count"]
    assert found == counts


@pytest.mark.parametrize(
    ("sentence", "line"),
    [
        ("We had 900 employees; 700 were engaged in research.", "engaged in research"),
        (
            "Backlog was $9 million, of which $7 million is related to ships.",
            "backlog related to ships",
        ),
        ("About 73% of our purchases are made in China.", "made in china"),
        (
            "Sales were impacted by $6 million due to price increases.",
            "sales due to price increases",
        ),
        (
            "We had $9 million of net operating loss (NOL) carryforwards.",
            "net operating loss carryforwards",
        ),
    ],
)
def test_the_words_after_a_figure_may_name_it(sentence, line):
    assert read_figures(sentence)[-1].line.lower() == line


@pytest.mark.parametrize(
    "sentence",
    [
        "We had $1 billion remaining under our existing $5 billion repurchase authorization.",
        "At year end, $1 billion of the $5 billion repurchase authorization remained available.",
    ],
)
def test_what_remains_is_named_by_its_whole(sentence):
    lines = [figure.line for figure in read_figures(sentence)]
    assert lines == ["remaining repurchase authorization", "repurchase authorization"]


@pytest.mark.parametrize(
    "sentence",
    [
        "In 2020, Dell accounted for 17% (16% in 2019 and 15% in 2018).",
        "In 2020, we bought back $5 million, before tax under the Revenue Act of 2022.",
        "In 2020, EPS, which excludes a prior year charge, was $6.83.",
        "In 2020, each warrant had a price of $11.50 and will lapse on January 4, 2026.",
    ],
)
def test_a_time_that_dates_something_else_is_not_the_figures(sentence):
    assert read_figures(sentence)[0].period.year == 2020


def test_each_item_after_including_is_a_part():
    sentence = "We will close 970 stores, including 600 stores this year, and 370 stores later."
    assert [figure.component for figure in read_figures(sentence)] == [False, True, True]


def test_a_figure_after_a_preposition_is_not_named_by_the_verb_that_follows():
    sentence = "Income of $257 million on net sales of $1,755 million is a margin of 14.6%."
    assert [figure.line for figure in read_figures(sentence)[:2]] == ["Income", "net sales"]


def test_the_figures_on_either_side_of_a_comparison_keep_their_own_years():
    sentence = (
        "Cost of sales for the year ended December 31, 2023 was $94,942 resulting in a gross "
        "margin of 39.6%, compared to cost of sales for the year ended December 31, 2022 of "
        "$19,315 and a gross margin of 45.3%."
    )
    _, now, _, then = read_figures(sentence)
    assert (now.period.year, then.period and then.period.year) in [(2023, 2022), (2023, None)]
    assert then.period or then.undated.unclear
