"""Answers that carry their working, with one thing in the working changed."""

from dataclasses import replace
from decimal import Decimal

import pytest

from lazarus.judge.judge import Judge
from lazarus.judge.proofs.calculations import prove_table
from lazarus.judge.proofs.proof import Proof
from lazarus.store.view import CorpusView
from lazarus.values.answer import (
    AnswerTable,
    Calculation,
    Citation,
    Proposal,
    TableCell,
    TableRow,
    Value,
)
from lazarus.values.facts import Fact

SALES = "What were Nonesuch's net sales in FY2024?"
M = 10**6


def operand(engine, label, year=2024, statement="income", company="Nonesuch", name="a"):
    corpus = engine.corpus()
    filing = next(f for f in corpus.filings if company in f.company and f.fiscal_year == 2024)
    fact = next(
        Fact(filing.sha256, table, cell)
        for table in corpus.statements(filing.sha256)
        for cell in table.cells
        if (table.statement, cell.label, cell.period.fiscal_year) == (statement, label, year)
    )
    (found,) = Proof(fact.cell.amount, "usd", (fact,), "a").calculation.operands
    return found.model_copy(update={"name": name})


def answer(*operands, expression="a", amount=None, text=None, reasoner="builtin", **more):
    amount = operands[0].amount if amount is None else amount
    return Proposal(
        text=text or f"It was ${abs(amount) // M:,} million.",
        reasoner=reasoner,
        value=Value(amount=amount, unit="usd"),
        calculation=Calculation(formula="", operands=operands, expression=expression),
        **more,
    )


def assess(engine, proposal, question=SALES, **options):
    wiring = engine.wiring
    judge = Judge(engine.settings, wiring.analyst(), None, wiring.entailer)
    return judge.assess(question, proposal, engine.corpus(), list, **options)


def faults(engine, proposal, question=SALES):
    return {finding.type for finding in assess(engine, proposal, question).findings}


@pytest.fixture
def sales(two_companies):
    return operand(two_companies, "Net sales")


def test_a_sound_working_is_proved_without_solving_again(two_companies, sales, monkeypatch):
    monkeypatch.setattr(type(two_companies.wiring.analyst()), "solve", None)
    assert assess(two_companies, answer(sales)).verdict == "supported"


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        ({"page": 2}, "bad_citation"),
        ({"scale": 10**9, "amount": Decimal(1755 * 10**9)}, "scale"),
        ({"period": "FY2023"}, "period"),
        ({"unit": "eur"}, "wrong_line"),
    ],
    ids=["page", "scale", "period", "currency"],
)
def test_an_operand_must_be_as_it_is_printed(two_companies, sales, change, finding):
    assert finding in faults(two_companies, answer(sales.model_copy(update=change)))


def test_an_operand_must_be_in_the_text_of_its_page(two_companies, sales, monkeypatch):
    page = CorpusView.page
    monkeypatch.setattr(CorpusView, "page", lambda *given: replace(page(*given), text="Lost."))
    assert faults(two_companies, answer(sales)) == {"bad_citation"}


def test_a_statement_that_fails_its_own_checks_verifies_nothing(own_engine, monkeypatch):
    sales, statements = operand(own_engine, "Net sales"), CorpusView.statements

    def doubted(corpus, sha256):
        return tuple(replace(t, doubt="it does not add up") for t in statements(corpus, sha256))

    monkeypatch.setattr(CorpusView, "statements", doubted)
    assert "it does not add up" in assess(own_engine, answer(sales)).findings[0].message


def test_the_arithmetic_is_redone(two_companies, sales):
    assert "arithmetic" in faults(two_companies, answer(sales, expression="a * 2"))


def test_a_constant_must_be_conventional_or_given(two_companies, sales):
    proposal = answer(sales, expression="a * 1.4", amount=Decimal(2457 * M))
    assert faults(two_companies, proposal) == {"invented_constant"}
    assert not faults(two_companies, proposal, "What is 1.4 times Nonesuch's FY2024 net sales?")


def test_the_company_must_be_the_one_asked_about(two_companies):
    other = operand(two_companies, "Revenue", company="Acme")
    assert faults(two_companies, answer(other)) == {"entity"}


def test_a_comparative_may_not_take_the_place_of_the_period_asked(two_companies, sales):
    earlier = operand(two_companies, "Net sales", 2023)
    assert faults(two_companies, answer(earlier)) == {"period"}
    aside = Calculation(formula="", operands=(earlier,))
    text = "They were $1,755 million, against $1,560 million."
    assert not faults(two_companies, answer(sales, text=text, asides=(aside,)))


def test_a_level_is_never_taken_from_a_change(two_companies):
    change = operand(two_companies, "Inventories", statement="cash_flow")
    question = "What were Nonesuch's inventories in FY2024?"
    assert faults(two_companies, answer(change), question) == {"wrong_line"}


def test_each_figure_of_the_text_must_be_in_the_working(two_companies, sales):
    proposal = answer(sales, text="They were $1,755 million, against $1,560 million.")
    assert faults(two_companies, proposal) == {"unsupported"}


def test_a_doubt_keeps_it_unverified(two_companies, sales):
    assert faults(two_companies, answer(sales, doubts=("another row is close",))) == {"incomplete"}


@pytest.mark.parametrize("reasoner", ["builtin", "llm"])
def test_a_quotation_must_be_on_its_page(two_companies, sales, reasoner):
    quote = "We do not use derivatives."
    cited = Citation(sha256=sales.sha256, document="10-K", page=2, quote=quote)
    proposal = Proposal(text=f'"{quote}"', reasoner=reasoner, citations=(cited,))
    assert "bad_citation" in faults(two_companies, proposal, "Does Nonesuch use derivatives?")


@pytest.mark.parametrize(
    ("question", "findings"),
    [
        ("Did Nonesuch use derivatives in 2024?", set()),
        ("Did Nonesuch use derivatives in 2019?", {"period"}),
        ("Did Acme use derivatives in 2024?", {"entity"}),
    ],
)
def test_a_quotation_is_of_the_company_and_year_asked(two_companies, sales, question, findings):
    quote = "We do not use derivatives."
    cited = Citation(sha256=sales.sha256, document="10-K", page=3, quote=quote)
    proposal = Proposal(text=f'"{quote}"', reasoner="builtin", citations=(cited,))
    assert faults(two_companies, proposal, question) == findings


def test_a_builtin_answer_with_no_evidence_is_not_supported(two_companies):
    assert faults(two_companies, Proposal(text="It does.", reasoner="builtin")) == {"unsupported"}


def test_a_models_calculation_must_use_the_lines_that_were_asked_for(two_companies):
    question = "What was the gap between Nonesuch's net sales and its moonlight costs in FY2024?"
    text = "$1,755 million - $737 million = $1,018 million."
    (finding,) = assess(two_companies, Proposal(text=text, reasoner="llm"), question).findings
    assert "was not asked about" in finding.message


def test_a_models_calculation_must_be_the_one_that_was_asked_for(two_companies):
    question = "What was Nonesuch's moonlight gross margin in FY2024?"
    text = "$1,755 million - $737 million = $1,018 million."
    (finding,) = assess(two_companies, Proposal(text=text, reasoner="llm"), question).findings
    assert "a ratio was asked for" in finding.message


def test_a_models_real_fact_must_be_the_line_that_was_asked_for(two_companies):
    text = "Nonesuch's gross profit was $737 million in FY2024."
    proposal = answer(operand(two_companies, "Gross profit"), text=text, reasoner="llm")
    (finding,) = assess(two_companies, proposal).findings
    assert (finding.type, finding.expected.amount) == ("wrong_line", 1755 * M)


def test_each_cell_of_a_table_gets_its_own_status(two_companies, sales):
    working = Calculation(formula="", operands=(sales,))
    cells = [TableCell(amount=n * M, unit="usd", calculation=working) for n in (1755, 1756)]
    row = TableRow(label="Net sales", cells=(*cells, None))
    table = AnswerTable(title="", columns=("a", "b", "c"), rows=(row,))
    judgement = assess(two_companies, Proposal(text="Sales.", reasoner="builtin", table=table))
    assert [cell.status for cell in judgement.table.cells] == ["verified", "unverified"]
    assert judgement.verdict != "supported"
    assert prove_table(table, two_companies.corpus()) == judgement.table


def test_progress_runs_to_its_total(two_companies):
    steps = []
    draft = Proposal(text="Acme's revenue was $900 million in 2024. It fell.", reasoner="draft")
    assess(two_companies, draft, None, progress=lambda *step: steps.append(step))
    assert steps == [(done, 4) for done in (1, 2, 3, 4)]
