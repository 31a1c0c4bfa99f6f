"""A text with no question. Each true one is supported, and its twin with one mistake is not."""

import pytest

M = 10**6
TABLE = """## Nonesuch (in millions)

| | FY2024 | FY2023 | Change |
|---|---:|---:|---:|
| Net sales | {} | 1,560 | up 12.5% |
"""
#: The text, what makes it true, and what the filings contradict.
CONTRADICTED = {
    "inherited period": ("In FY2024, Acme's revenue was $900 million. Net income was {} million.",
                         "$72", "$152"),
    "a year earlier": ("Acme's revenue was $900 million in 2024, against {} million a year "
                       "earlier.", "$1,000", "$800"),
    "respectively": ("Acme's net income was {} in 2024 and 2023, respectively.",
                     "$72 million and $152 million", "$152 million and $72 million"),
    "two companies": ("In 2024, Acme's net income was $72 million and Nonesuch's was {} million.",
                      "$186", "$72"),
    "table under a unit": (TABLE, "1,755", "1,420"),
    "list": ("Nonesuch's net sales in 2024:\n\n- Kites: {} million\n- Windsocks: $612 million",
             "$1,143", "$187"),
    "subject": ("In 2024, Nonesuch's Windsocks segment had net sales of {} million.",
                "$612", "$1,755"),
    "rival": ("Nonesuch's operating income was {} million in 2024.", "$257", "$107"),
    "quarter": ("Acme's revenue was {} million in Q2 2025.", "$260", "$500"),
    "the same quarter": ("Acme's revenue was $260 million in Q2 2025. Revenue was {} million "
                         "in the same quarter of 2024.", "$220", "$900"),
    "an outflow": ("Acme's cash flow from investing activities was negative $65 million in 2023. "
                   "In 2024 Acme used {} million.", "$75", "$65"),
    "using": ("Acme's cash flow from investing activities was negative $65 million in 2023. It "
              "ended 2024 with $200 million of cash, after using {} million in investing "
              "activities.", "$75", "$50"),
    "points, of rounded rates": ("Acme's net margin rose {} points in Q2 2025, to 9.2% from 7.3%.",
                                 "1.9", "2.9"),
    "level and change": ("Nonesuch's inventories were {} million at the end of 2024.",
                         "$251", "$22"),
    "sign": ("Acme had a net {} of $24 million in 2022.", "loss", "income"),
    "scale": ("Acme's revenue was $900 {} in 2024.", "million", "billion"),
    "growth": ("Acme's gross profit fell {} in 2024.", "21%", "27%"),
    "change": ("The decrease in Acme's inventories from 2023 to 2024 was {} million.",
               "$20", "$25"),
    "way of a change": ("Acme's revenue {} 10% in 2024.", "fell", "rose"),
    "way of a level": ("Acme's revenue {} to $900 million in 2024.", "fell", "rose"),
    "way of a pair": ("Acme's revenue was $900 million in 2024, {} from $1,000 million in 2023.",
                      "down", "up"),
    "way alone": ("Acme's revenue {} in 2024.", "decreased", "increased"),
    "points": ("Nonesuch's gross margin rose from 40.0% in 2023 to 42.0% in 2024, an increase of "
               "2.0 {}.", "percentage points", "percent"),
    "share": ("Rockets were {} of Acme's revenue in 2024.", "13%", "31%"),
    "margin": ("Acme's operating margin was {} in 2024.", "11.1%", "20.0%"),
    "multiple": ("Acme's operating income {} in 2024.", "halved", "roughly doubled"),
    "bound": ("Acme's revenue was more than {} million in 2024.", "$850", "$950"),
    "label": ("Nonesuch in 2024:\n\n- **Kites:** net sales of $1,143 million and operating income "
              "of {} million.", "$187", "$257"),
    "equation": ("Acme, 2024: $900 million - $600 million = {} million.", "$300", "$200"),
}  # fmt: skip
#: The same, where the filings only fail to bear the twin out.
UNPROVED = {
    "unknown part": ("Acme's revenue {}was $900 million in 2024.", "", "from submarines "),
    "a part's figure": ("Nonesuch's operating income was {} million in 2024.", "$257", "$187"),
    "unknown company": ("In 2024, {} reported revenue of $900 million.", "Acme", "Globex Corp"),
    "coupon": ("Nonesuch has {} senior notes due 2031.", "4.25%", "4.75%"),
    "currency": ("Acme's revenue was {}900 million in 2024.", "$", "€"),
    "forecast": ("Acme {} revenue of $900 million in 2024.", "reported", "forecast"),
    "adjusted": ("Acme's {}net income was $72 million in 2024.", "", "adjusted "),
    "denial": ("Acme's revenue was {}$900 million in 2024.", "", "not "),
    "cause": ("Nonesuch's net sales rose to $1,755 million in 2024{}.", "",
              " because a rival went bankrupt"),
    "lost scale": ("Acme's revenue was $900{} in 2024.", " million", ""),
    "wrong formula": ("Acme, 2024: operating margin = {}.", "$100 million / $900 million = 11.1%",
                      "$300 million / $900 million = 33.3%"),
    "comparison": ("In 2024 Acme's revenue was $900 million and Nonesuch's revenue was $1,755 "
                   "million. {} had more revenue.", "Nonesuch", "Acme"),
}  # fmt: skip


@pytest.mark.parametrize("kind", [*CONTRADICTED, *UNPROVED])
def test_a_true_text_is_supported(two_companies, kind):
    text, right, _ = (CONTRADICTED | UNPROVED)[kind]
    judgement = two_companies.verify(None, text.format(right))
    assert judgement.verdict == "supported", judgement.findings


@pytest.mark.parametrize("kind", CONTRADICTED)
def test_a_mistake_in_a_figure_is_contradicted(two_companies, kind):
    text, _, wrong = CONTRADICTED[kind]
    judgement = two_companies.verify(None, text.format(wrong))
    assert judgement.verdict == "contradicted", judgement.findings


@pytest.mark.parametrize("kind", UNPROVED)
def test_a_right_figure_in_a_false_claim_is_not_supported(two_companies, kind):
    text, _, wrong = UNPROVED[kind]
    assert two_companies.verify(None, text.format(wrong)).verdict != "supported"


def test_a_finding_names_the_claim_what_the_filing_says_and_where(two_companies):
    text = "In 2024, **Acme's revenue** was $900 million. Net income was **$152 million**."
    judgement = two_companies.verify(None, text)
    (finding,) = judgement.findings
    assert (finding.type, text[slice(*finding.span)]) == ("period", "$152 million")
    assert finding.expected.amount == 72 * M
    assert "$72 million" in finding.message
    assert f"page {finding.citations[0].page} of" in finding.message
    right = two_companies.verify(None, "Acme's net income was $72 million in 2024.")
    assert finding.citations[0].box == right.citations[0].box


def test_each_claim_has_its_span_in_the_text_as_written(two_companies):
    text = TABLE.format("**1,755**")
    claims = two_companies.verify(None, text).claims
    assert [text[slice(*claim.span)] for claim in claims][1:] == ["1,755", "1,560", "12.5%"]
    assert claims[0].status == "heading"


def test_a_model_number_and_a_length_of_time_are_not_figures(two_companies):
    text = "Acme will supply the Boeing 787 for 24 months."
    assert [claim.text for claim in two_companies.verify(None, text).claims] == [text]


def test_a_text_of_remarks_alone_is_not_supported(two_companies):
    assert two_companies.verify(None, "## Acme\n\nWe would watch it.").verdict == "unverifiable"


@pytest.mark.parametrize("day", ["February 29, 2024", "February 29, 2023", "June 31, 2024"])
def test_a_day_that_some_year_lacks_is_no_error(two_companies, day):
    text = f"Acme's sales were $7 in the six months to {day}, against $6 a year earlier."
    assert two_companies.verify(None, text).verdict != "supported"
    assert two_companies.ask(f"What did Acme's 8-K of {day} announce?").status != "verified"
    assert two_companies.ask(f"Acme's cash at {day}, and a year earlier?").status != "verified"
