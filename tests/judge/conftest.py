from contextlib import closing

import pytest

from lazarus.engine import Engine
from lazarus.settings import Settings
from tests.support.filings import Heading, statement, write_filing

YEARS = [["", "Year Ended December 31,"], ["", "2024", "2023"]]
PROSE = [
    "In 2024, we produced 7,300 anvils and shipped 6,100 anvils.",
    "As of December 31, 2024, $11 million of the $15 million share repurchase authorization "
    "remained available.",
    "Advertising costs were $92 million, $96 million and $80 million in 2024, 2023 and 2022, "
    "respectively.",
    "On January 3, 2024, we completed the acquisition of Zenith for $49 million.",
    "We expect to spend $36 million on capital projects in 2025.",
    "Tolling fees decreased 6% in 2024.",
    "Service revenue decreased $11 million in 2024, which included a decrease of $9 million in kit "
    "revenue and a decrease of $2 million in telehealth revenue.",
    "Our main plant is in Jackson. We closed our Reno and Winchester depots.",
    "Warranty claims were $14 million in 2024.",
    "The quarterly dividend is payable on April 10, 2025, to holders of record on March 19, 2025.",
    "The Tundra business was part of our Forges segment.",
    "The weakness remains until we conclude that our controls are effective.",
    "A stronger dollar affected export sales by $21 million in 2024.",
    "During 2024, we opened ten new depots in Nevada.",
    "Our 4.25% senior notes mature in August 2031.",
    "Severance costs for the three and six months ended June 30, 2024 were nil and $17 million, "
    "respectively.",
    "Freight revenue increased in 2024, primarily due to new rail contracts.",
    "As of December 31, 2024, we had $25 million and $31 million of bullion and bearer bonds, "
    "respectively.",
    "After adjusting for the leap day, tolling fees decreased 7% in 2024.",
    "On a constant currency basis, export sales were $77 million in 2024.",
    "In 2024, return on average assets was 1.24% and return on average equity was 14.24%.",
    "Acme earned a return on average tangible assets of 1.5% and on average tangible equity of "
    "15.5% in 2024.",
    "We employed 114 staff as of December 31, 2024.",
    "We recorded an impairment loss of $58 million in 2024.",
    "Gross proceeds from the rights issue were $300 million in 2024.",
]
INCOME = [
    ["Net sales", 9709, 8685],
    ["Other revenue", 18, 17],
    ["Total revenue", 9727, 8702],
    ["Income before income taxes", 466, 307],
    ["Net income", 340, 230],
    ["Net income attributable to Acme", 331, 224],
]
TABLES = {
    "Key measures were as follows (in millions):": [
        ["Invoice volume", "$383", "$447"],
        ["Tolling fees", 190, 200],
        ["Cost of sales", 612, 580],
        ["Rebate ratio limit", 8, 7],
        ["Litigation charges", "—", 18],
        ["Net contract additions (losses)", "(19)", 12],
        ["Average monthly rent per depot", 41, 39],
        ["Adjusted EBITDA", 263, 241],
        ["Adjusted EPS (US cents)", "73.3", "80.5"],
    ],
    "Class A and Class C shares repurchased were as follows (in millions):": [
        ["Class A share repurchases", "$119", "$93"],
        ["Class C share repurchases", 502, 529],
    ],
    "Product sales by region were as follows (in millions):": [
        ["Skyhook:"],
        [" Domestic", "$132", "$121"],
        [" International", 111, 96],
        [" Total", 243, 217],
    ],
    "The result of the Forges was as follows (in millions):": [
        ["Forges operating loss", "$(95)", "$(246)"],
    ],
    "Assets measured at fair value were as follows (in millions):": [
        ["Long-lived asset impairment", "$33", "$24"],
        ["Accumulated depreciation", 870, 810],
    ],
    "The capital ratios of our two banks were as follows:": [
        ["Leverage ratio", "8.9%", "8.6%"],
        ["Leverage ratio", "9.3%", "9.0%"],
    ],
    "The results of our Canadian subsidiary were as follows (in millions):": [
        ["Canadian income", "$48", "$40"],
        ["Canadian income attributable to Acme", 38, 31],
    ],
    "Our workforce measures were as follows:": [
        ["Staff turnover", "8.3%", "12.8%"],
        ["Absence rate", "4.1%", "3.7%"],
        ["Night absence rate", "9.9%", "9.1%"],
        ["Rebate ratio", "2.5%", "2.4%"],
        ["Comparable sales", "4%", "-13%"],
    ],
}
CHANGES = [
    "The result of the Mills was as follows (in millions):",
    [
        ["", "Year Ended December 31,"],
        ["", "2024", "2023", "Change"],
        ["Mills net loss", "$(115)", "$(218)", "$103"],
    ],
]


@pytest.fixture(scope="session")
def lookalikes(tmp_path_factory):
    """One 10-K with the sentences and rows that are easily taken for one another."""
    folder = tmp_path_factory.mktemp("judged")
    tables = [[lead, [*YEARS, *rows]] for lead, rows in TABLES.items()]
    pages = [[Heading("Item 7. Management's Discussion and Analysis"), *PROSE], *tables]
    pages.append(CHANGES)
    pages.append(statement("Consolidated Statements of Income", (2024, 2023), INCOME))
    with closing(Engine(Settings.load(home=folder / "home", dense=False, rerank=False))) as engine:
        engine.ingest([write_filing(folder / "annual.pdf", pages, year=2024)], vectors=False)
        yield engine
