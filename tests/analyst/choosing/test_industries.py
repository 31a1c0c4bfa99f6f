from tests.support.filings import statement, write_html_filing
from tests.support.small_store import engine_with

INCOME = [
    ["Total interest income", 900, 800],
    ["Total interest expense", 300, 200],
    ["Net interest income", 600, 600],
    ["Total noninterest income", 200, 150],
    ["Total noninterest expense", 480, 450],
    ["Income before income taxes", 320, 300],
    ["Income tax expense", 64, 60],
    ["Net income", 256, 240],
]
BALANCE = [
    ["Cash and due from banks", 1000, 900],
    ["Loans, net", 9000, 8100],
    ["Total assets", 10000, 9000],
    ["Total deposits", 8800, 8000],
    ["Total liabilities", 8800, 8000],
    ["Total stockholders' equity", 1200, 1000],
    ["Total liabilities and stockholders' equity", 10000, 9000],
]


def test_a_bank_has_an_efficiency_ratio_and_no_gross_margin(tmp_path):
    pages = [
        statement("Consolidated Statements of Income", (2023, 2022), INCOME),
        statement("Consolidated Balance Sheets", (2023, 2022), BALANCE),
    ]
    write_html_filing(tmp_path / "bank.html", pages, company="Millpond Bancorp")
    with engine_with(tmp_path) as engine:
        refusal = engine.ask("Millpond's gross margin in 2023")
        assert refusal.abstention == "premise_unsupported"
        assert "reports as a bank" in refusal.answer
        answer = engine.ask("Millpond's efficiency ratio in 2023")
        assert answer.value and answer.value.amount == 60, answer.answer
