from decimal import Decimal

from lazarus.service.markdown import as_markdown
from lazarus.service.terminal import answer_lines, table_lines
from lazarus.values.answer import Alternative, AnswerTable, TableCell, TableRow, Value
from tests.support.service import MARGIN, REVENUE, VAGUE


def cell(amount, unit="usd", status="verified", note=""):
    return TableCell(amount=Decimal(amount), unit=unit, status=status, note=note)


def test_the_conclusion_comes_first_and_each_step_and_source_once(engine):
    answer = engine.ask(MARGIN)
    printed = "\n".join(answer_lines(answer, MARGIN))
    assert "42.0%" in printed.splitlines()[0]
    assert printed.count(answer.calculation.formula) == printed.count("$1,755 million") == 1
    assert printed.count("FY2024 10-K, page 5") == len(answer.calculation.operands)


def test_working_that_the_text_lacks_is_added(engine):
    answer = engine.ask(MARGIN).model_copy(update={"answer": "It was 42.0%."})
    printed = "\n".join(answer_lines(answer))
    assert f"Working\n  {answer.calculation.formula}" in printed
    assert printed.count("Net sales, FY2024, $1,755 million: Nonesuch") == 1


def test_a_doubt_is_said_once_and_the_filing_is_named(two_companies):
    answer = two_companies.ask(VAGUE)
    printed = "\n".join(answer_lines(answer))
    assert printed.count(answer.attempts[-1].findings[0].message.partition(": ")[2]) == 1
    assert f"{answer.citations[0].document}, page" in printed.partition("Other readings")[0]


def test_other_readings_and_the_question_as_understood_are_shown(engine):
    answer = engine.ask(REVENUE)
    other = Alternative(
        label="Product sales",
        value=Value(amount=Decimal(9_000_000), unit="usd"),
        citation=answer.citations[0],
        question="Product sales in FY2024?",
    )
    changed = answer.model_copy(update={"alternatives": (other,), "asked_as": REVENUE})
    printed = "\n".join(answer_lines(changed, "And revenue?"))
    assert printed.startswith(f"Asked as: {REVENUE}")
    assert "Product sales: $9 million" in printed
    assert "ask: Product sales in FY2024?" in printed


def test_a_table_has_its_digits_in_line_and_its_marks_explained():
    rows = (
        TableRow(label="Sales", cells=(cell(1200, note="restated; was less"), cell(35))),
        TableRow(label="Margin", cells=(cell("7.5", "percent", "unverified"), None)),
    )
    assert "\n".join(table_lines(AnswerTable(title="Acme", columns=("A", "B"), rows=rows))) == (
        "\nAcme"
        "\n             A      B"
        "\n---------------------"
        "\nSales   $1,200 r  $35"
        "\nMargin    7.5% ?"
        "\nr restated, ? not verified"
    )


def test_a_statement_is_shown_in_its_printed_scale(bolt):
    printed = "\n".join(answer_lines(bolt.ask("Bolt Works income statement 2022")))
    assert "Bolt Works: income statement (USD millions)" in printed
    assert ["Revenue", "5,900"] in [line.split() for line in printed.splitlines()]
    assert "Bolt Works Inc FY2022 10-K, page 2" in printed


def test_a_label_cannot_break_out_of_a_markdown_table(engine):
    row = TableRow(label="a | [b](c) <i>\n*d*", cells=(cell(5),))
    table = AnswerTable(title="Acme", columns=("FY2024",), rows=(row,))
    text = as_markdown(engine.ask(REVENUE).model_copy(update={"table": table}))
    assert "|  | FY2024 |\n|:--|--:|\n" r"| a \| \[b\](c) \<i> \*d\* | $5 |" in text
