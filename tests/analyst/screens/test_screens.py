import pytest

from lazarus.values.caller import Caller


def matches(answer):
    return " ".join(row.label.split()[0] for row in answer.table.rows)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("List every company with revenue over $1 billion", "Alder Cedar"),
        ("Which companies have revenue of at least $3 billion?", "Alder Cedar"),
        ("Which companies have revenue above $3 billion?", "Alder"),
        ("Which companies have revenue between $1 and $5 billion?", "Cedar"),
        ("Which company has the highest operating margin?", "Cedar"),
        ("What company has the lowest operating margin?", "Birch"),
        ("Which companies raised R&D?", "Birch Alder"),
        ("top 2 companies by net margin", "Cedar Alder"),
        ("Which company grew fastest?", "Alder"),
        ("Which companies spent more on R&D than they earned?", "Birch"),
        ("Which companies saw operating income fall even as revenue rose?", "Alder"),
        ("Whose revenue is more than twice their cost of revenue?", ""),
        ("Which companies' R&D grew faster than their revenue?", "Birch"),
        ("Which companies booked a net income tax benefit?", ""),
        ("Across the coverage list, where did operating income fall?", "Birch Alder"),
        ("Who had falling operating income in 2023?", "Birch Alder"),
        ("Which companies saw revenue decline more than 10%?", "Birch"),
        ("Which companies had a revenue decline of less than 10%?", ""),
        ("Screen for companies that posted a net loss", "Birch"),
        ("Which of our names are unprofitable?", "Birch"),
        ("Which companies spend more than 4% of revenue on R&D?", "Birch Alder"),
        ("Which companies' R&D exceeded their operating income?", "Birch"),
        ("Companies whose revenue rose while operating income fell", "Alder"),
        ("Companies with operating margin over 25% or revenue growth over 15%", "Cedar Alder"),
        ("Which companies swung from a profit to a loss?", "Birch"),
        ("Who has revenue over $1 billion? Size cut for the large cap list.", "Alder Cedar"),
        ("Which of Alder and Cedar had falling operating income?", "Alder"),
        ("Which companies report in a currency other than US dollars?", "Dogwood"),
    ],
)
def test_a_screen_by_figures_lists_its_matches_and_nothing_else(grove, question, expected):
    answer = grove.ask(question)
    assert (answer.status, matches(answer)) == ("verified", expected)
    assert all(cell.status == "verified" and cell.citations for cell in answer.table.cells)


def test_companies_that_cannot_be_assessed_are_named_with_the_reason(grove):
    text = grove.ask("Which companies have revenue over $1 billion?").answer
    assert "Not assessed (reports in EUR): Dogwood" in text
    assert "Not assessed (no income statement was found): Elm Holdings" in text


def test_amounts_in_another_currency_are_not_ranked_with_dollars(grove):
    answer = grove.ask("Which company has the highest revenue?")
    assert (matches(answer), answer.value.amount) == ("Alder", 9_000_000_000)


def test_a_year_that_no_company_reports_is_refused(grove):
    answer = grove.ask("Which companies had a net loss in 2012?")
    assert answer.status == "abstained"
    assert "no statement for FY2012" in answer.answer


def test_a_word_that_narrows_the_line_or_the_companies_leaves_it_unverified(grove):
    for question in ("companies with cloud revenue over $1 billion", "banks with a net loss"):
        answer = grove.ask(f"List the {question}")
        assert answer.status == "unverified"
        assert "is not taken into account" in answer.answer


@pytest.mark.parametrize(
    ("question", "expected", "quoted"),
    [
        ("Which companies have a going concern warning?", "Birch", "These losses raise"),
        ("Any filers with a material weakness?", "Birch", "We identified"),
        ("Which companies mention tariffs as a risk?", "Alder", "New tariffs could"),
        ("Who said that internal control over its reporting was not effective?", "Birch", "We id"),
        ("Who concluded that their disclosure controls were not effective?", "Cedar", "We conc"),
        ("Who has a Big Four auditor?", "Alder", "Our independent"),
        ("Who mentions tariffs?", "Alder Cedar", "New tariffs could"),
        ("Which of the filings mention tariffs?", "Alder Cedar", "New tariffs could"),
        ("Whose fiscal year ends in December?", "Alder Birch Cedar Dogwood", "For the fiscal"),
        ("Which companies name Walmart as a major customer?", "Alder", "Sales to Wal-Mart"),
        ("Which companies talk about AI?", "Alder", "We invest in artificial"),
        ("Which companies are audited by EY?", "Alder", "Our independent"),
        ("Which companies name Alder as a competitor?", "Cedar", "We compete with"),
    ],
)
def test_a_screen_by_disclosure_quotes_each_match(grove, question, expected, quoted):
    answer = grove.ask(question)
    assert (answer.status, matches(answer)) == ("verified", expected)
    assert answer.citations[0].quote.startswith(quoted)
    assert all(f'"{citation.quote}"' in answer.answer for citation in answer.citations)


def test_a_verb_that_is_not_understood_is_not_taken_for_having_any(grove):
    assert grove.ask("Which companies slashed R&D?").status == "unverified"


def test_a_screen_may_ask_who_does_not_say_something(grove):
    assert matches(grove.ask("Which companies don't mention tariffs?")) == "Birch Dogwood Elm"


def test_silence_is_no_answer_from_a_company_with_no_annual_report(grove):
    assert "(no annual report on file): Elm" in grove.ask("Who is audited by KPMG?").answer


@pytest.mark.parametrize("place", ["listed on Nasdaq", "headquartered in Ohio"])
def test_a_place_counts_only_beside_the_stock_or_the_offices(grove, place):
    assert matches(grove.ask(f"Which companies are {place}?")) == "Birch"


def test_a_match_by_words_alone_is_not_verified(grove):
    answer = grove.ask("Which companies invest in artificial intelligence?")
    assert (answer.status, matches(answer)) == ("unverified", "Alder")


@pytest.mark.parametrize("question", ["Who mentions tariffs?", "Who has revenue over $1 billion?"])
def test_a_screen_covers_only_what_the_caller_may_see(grove, question):
    answer = grove.ask(question, caller=Caller("ann", "reader", frozenset({"default"})))
    assert matches(answer) == "Alder"
    assert "Cedar" not in answer.model_dump_json()


@pytest.mark.parametrize(
    "question",
    [
        "Which companies did Alder acquire?",
        "Who audits Alder?",
        "Alder operating margin for 2023. Hardware names tend to have a net loss.",
        "Who is the chief executive?",
        "Alder or Cedar, who has the higher operating margin?",
    ],
)
def test_a_question_about_named_companies_or_people_is_no_screen(grove, question):
    assert "assessed" not in grove.ask(question).answer


@pytest.mark.parametrize(
    "question",
    [
        "Which companies grew revenue for three years in a row?",
        "Which companies have revenue over $1 billion excluding tolls?",
        "Which companies have revenue over $1 billion? Net margin must be above 25% too.",
    ],
)
def test_a_part_of_the_test_that_is_not_applied_leaves_it_unverified(grove, question):
    assert grove.ask(question).status == "unverified"


def test_a_figure_from_outside_the_statements_is_looked_for_in_each_filing(grove):
    answer = grove.ask("Which companies have a backlog above $500 million?")
    assert matches(answer) == "Alder"
    assert "(no backlog in its filings)" in answer.answer


def test_a_phrase_is_looked_for_word_by_word_where_no_filing_has_it_whole(grove):
    answer = grove.ask("Which companies say they have bought bitcoin?")
    assert (answer.status, matches(answer)) == ("unverified", "Alder")


def test_a_company_with_no_audit_report_is_not_listed_as_audited_by_another(grove):
    answer = grove.ask("Which companies are audited by a firm other than EY?")
    assert matches(answer) == "Cedar"
    assert "would say was not found): Birch" in answer.answer


def test_the_size_of_a_named_customer_is_not_taken_for_a_test_of_sales(grove):
    answer = grove.ask("Who names Walmart as a customer worth over 10% of sales?")
    assert (answer.status, matches(answer)) == ("unverified", "Alder")


@pytest.mark.parametrize(
    "test",
    [
        "deferred more than $1 billion of revenue",
        "have net R&D above $100 million",
        "have more revenue than we do",
        "have revenue in the billions",
    ],
)
def test_a_word_ahead_of_the_line_that_is_not_applied_is_a_doubt(grove, test):
    answer = grove.ask(f"Which companies {test}?")
    assert (answer.status, "is not taken into account" in answer.answer) == ("unverified", True)


@pytest.mark.parametrize(
    ("test", "understood"),
    [
        ("burned more than $5 million of cash", "operating cash flow below minus $5 million"),
        ("have net cash", "negative net debt"),
        ("pay a dividend", "positive dividends paid"),
        ("repaid over $5 million of debt", "repayments of long-term debt above $5 million"),
        ("cut their dividend", "falling dividends per share"),
    ],
)
def test_an_act_is_read_as_the_line_that_measures_it(grove, test, understood):
    assert understood in grove.ask(f"Which companies {test}?").answer
