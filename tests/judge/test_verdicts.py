"""Answers written elsewhere, judged with no gold answer and no model."""

import pytest

CAPEX = "What was Nonesuch's capital expenditure in FY2024?"
MARGIN = "What was Nonesuch's operating margin in FY2024?"
GROWTH = "By what percentage did Acme's revenue change from 2023 to 2024?"
M = 10**6


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (CAPEX, "$128 million"),
        (CAPEX, "Capex was **$0.128 billion** in 2024, up from $97 million in 2023."),
        (CAPEX, "1. See page 7 of the 10-K.\n2. Capital expenditure in FY2024 was $128 million."),
        (CAPEX, "Nonesuch spent $0.128 billion in 2024, up from $97 million in 2023."),
        (MARGIN, "Operating margin = $257 million / $1,755 million = 14.6%."),
        (GROWTH, "Revenue fell 10%, from $1,000 million in 2023 to $900 million in 2024."),
        ("What was Acme's net income in 2022?", "Acme had a net loss of $24 million in 2022."),
        ("Did Acme's revenue grow in 2024?", "No. Revenue fell to $900 million in 2024."),
        ("Why did Nonesuch's gross margin rise in 2024?",
         "It rose because of automation of the sewing lines and a richer mix of windsocks."),
    ],
)  # fmt: skip
def test_a_right_answer_is_supported(two_companies, question, answer):
    judgement = two_companies.verify(question, answer)
    assert judgement.verdict == "supported", judgement.findings


@pytest.mark.parametrize(
    ("question", "answer", "finding"),
    [
        (CAPEX, "Capital expenditure was $128 billion.", "scale"),
        (CAPEX, "Capital expenditure in FY2024 was $97 million.", "period"),
        (CAPEX, "Capital expenditure in FY2024 was $257 million.", "wrong_line"),
        (CAPEX, "Acme's capital expenditure in FY2024 was $128 million.", "entity"),
        ("What was Acme's net income in 2022?", "Net income was $24 million in 2022.", "sign"),
        (MARGIN, "Operating margin = $257 million / $1,755 million = 16.4%.", "arithmetic"),
        (MARGIN, "Operating margin = $257 million / $1,755 million * 1.15 = 16.8%.",
         "invented_constant"),
        ("What were Nonesuch's net sales in 2024, and how did they compare with 2023?",
         "Net sales were $1,755 million in 2024.", "incomplete"),
        ("Why did Nonesuch's gross margin rise in 2024?", "Moonlight became cheaper.",
         "unsupported"),
    ],
)  # fmt: skip
def test_a_fault_is_given_its_type(two_companies, question, answer, finding):
    judgement = two_companies.verify(question, answer)
    assert judgement.verdict != "supported"
    assert finding in {each.type for each in judgement.findings}, judgement.findings


def test_a_contradiction_gives_the_right_figure_and_its_page(two_companies):
    judgement = two_companies.verify(CAPEX, "It was $131 million.")
    (claim,) = judgement.claims
    assert (judgement.verdict, claim.status, claim.final) == ("contradicted",) * 2 + (True,)
    assert (claim.expected.amount, claim.citations[0].page) == (128 * M, 7)


def test_each_number_is_printed_derived_or_given(two_companies):
    judgement = two_companies.verify(
        "Was Nonesuch's operating margin in FY2024 above 10%?",
        "Yes. Operating income of $257 million on net sales of $1,755 million is a margin of "
        "14.6%, which is above 10%.",
    )
    statuses = [claim.status for claim in judgement.claims]
    assert statuses == ["printed", "printed", "derived", "given"]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Did Acme's revenue grow in 2024?", "Yes. Revenue was $900 million in 2024."),
        (GROWTH, "Revenue rose 10%, from $1,000 million in 2023 to $900 million in 2024."),
        ("Who had more revenue in 2024, Acme or Nonesuch?", "Acme had more revenue."),
        (CAPEX, "Capex was $128 million, and the company had $9,999 million of cash."),
        (CAPEX, "Capital expenditure was €128 million."),
        (CAPEX, "I cannot tell from the filings."),
        ("What was Globex's revenue in 2024?", "It was $900 million."),
    ],
)
def test_a_wrong_conclusion_aside_currency_or_company_is_never_supported(
    two_companies, question, answer
):
    assert two_companies.verify(question, answer).verdict != "supported"


def test_a_wrong_draft_is_repaired_and_a_right_one_is_kept(two_companies):
    repaired = two_companies.ask(CAPEX, draft="It was $128 billion.")
    assert (repaired.status, repaired.value.amount, len(repaired.attempts)) == (
        "verified", 128 * M, 2,
    )  # fmt: skip
    kept = two_companies.ask(CAPEX, draft="It was $128 million.")
    assert (kept.answer, len(kept.attempts)) == ("It was $128 million.", 1)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (CAPEX, "Nonesuch paid dividends of $49 million in FY2024."),
        (CAPEX, "Capital expenditure was $97 million in FY2023."),
        (CAPEX, "Acme's capital expenditure was $50 million in FY2024."),
        ("Did Acme's revenue grow in 2024?", "Yes. Revenue was $900 million in 2024."),
        ("Where is Nonesuch's headquarters?", "We do not use derivatives."),
    ],
    ids=["line", "period", "company", "conclusion", "topic"],
)
def test_a_true_text_that_does_not_answer_fails_only_that_check(two_companies, question, answer):
    checks = two_companies.verify(question, answer).checks
    assert [check.name for check in checks if not check.passed] == ["answers_the_question"]


@pytest.mark.parametrize(
    "answer", ["Capex on submarines was $128 million.", "Capex rose by $128 million."]
)
def test_the_right_figure_under_other_words_is_not_the_answer(two_companies, answer):
    assert two_companies.verify(CAPEX, answer).verdict != "supported"


def test_a_figure_that_is_found_nowhere_is_contradicted_by_the_proved_answer(two_companies):
    question = "What was Acme's gross profit less its net income in 2024?"
    text = "About ${} million."
    assert two_companies.verify(question, text.format(228)).verdict == "supported"
    judgement = two_companies.verify(question, text.format(248))
    assert (judgement.verdict, judgement.findings[0].expected.amount) == ("contradicted", 228 * M)


def test_a_reason_that_was_asked_for_must_be_given(two_companies):
    question = "Why did Nonesuch's net sales rise in 2024?"
    (finding,) = two_companies.verify(question, "Net sales rose 12.5% in 2024.").findings
    assert "asked for a reason" in finding.message


def test_a_plain_no_is_supported_where_the_filing_says_so(two_companies):
    question, said = "Does Nonesuch use derivatives?", "We do not use derivatives."
    assert two_companies.verify(question, f"No. {said}").verdict == "supported"
    assert two_companies.verify(question, f"Yes. {said}").verdict != "supported"


def test_without_recomputing_only_printed_figures_are_supported(two_companies):
    engine, text = two_companies.variant(recompute=False), "Acme's gross profit fell 21% in 2024."
    assert engine.verify(None, text).verdict == "unverifiable"
    assert engine.verify(CAPEX, "Capital expenditure was $128 million.").verdict == "supported"


def test_without_facts_or_units_any_retrieved_digits_will_do(two_companies):
    engine = two_companies.variant(facts=False, unit_aware=False)
    assert engine.verify(CAPEX, "Capital expenditure was $97 billion.").verdict == "supported"
    assert engine.verify(CAPEX, "Capital expenditure was $131 million.").verdict != "supported"


@pytest.mark.parametrize(
    ("question", "text", "right", "wrong"),
    [
        ("What was Acme's revenue in 2024 and 2023?", "It was $900 million in {}.", "2024", "2023"),
        (
            "What were Acme's revenue and cost of sales in 2024?",
            "Revenue was ${} million.",
            900,
            600,
        ),
    ],
    ids=["period", "line"],
)
def test_one_figure_of_a_question_does_not_stand_for_another(
    two_companies, question, text, right, wrong
):
    statuses = [
        two_companies.verify(question, text.format(one)).claims[0].status for one in (right, wrong)
    ]
    assert statuses == ["printed", "contradicted"]


def test_the_points_that_a_margin_moved_are_not_its_growth(two_companies):
    question = "How much did Nonesuch's operating margin change in 2024?"
    points = f"{two_companies.ask(question).value.amount:.1f}"
    text = "Operating margin rose {} {} in 2024."
    assert two_companies.verify(question, text.format(points, "points")).verdict == "supported"
    assert two_companies.verify(question, text.format(points, "percent")).verdict != "supported"


def test_a_formula_that_is_named_in_passing_is_no_part_of_the_line(two_companies):
    text = "Acme's gross profit, taken as revenue less cost of sales, was $300 million in 2024."
    assert two_companies.verify(None, text).verdict == "supported"


@pytest.mark.parametrize(
    ("question", "text", "right", "wrong"),
    [
        ("Acme's gross margin in 2024?",
         "Gross profit of $300 million on revenue of $900 million gives a margin of {}%.",
         33.3, 35.3),
        ("Acme's gross margin in 2024?",
         "Gross margin worked out to 33% on revenue of ${} million.", 900, 800),
    ],
)  # fmt: skip
def test_each_figure_of_a_sum_in_words_has_its_own_line(
    two_companies, question, text, right, wrong
):
    verdicts = [two_companies.verify(question, text.format(n)).verdict for n in (right, wrong)]
    assert verdicts == ["supported", "contradicted"]


def test_a_figure_that_is_written_in_full_takes_no_scale_from_its_sentence(two_companies):
    text = "Nonesuch's net sales in 2024 were $1,755,000,000 (in millions, as it prints them)."
    assert two_companies.verify(None, text).claims[0].status == "printed"


def test_an_answer_that_argues_from_another_measure_is_not_contradicted(two_companies):
    question = "Did Acme's cash grow in 2024?"
    answer = "No. Cash from operations fell to $120 million."
    assert two_companies.verify(question, answer).verdict == "unverifiable"


def test_a_rate_is_corrected_in_the_unit_that_it_was_given_in(two_companies):
    answer = "Operating margin = $257 million / $1,755 million = 16.42%."
    assert "14.64%" in two_companies.verify(MARGIN, answer).findings[0].message
