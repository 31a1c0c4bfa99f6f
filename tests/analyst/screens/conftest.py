import shutil

import pytest

from lazarus.engine import Engine
from lazarus.settings import Settings
from tests.support.filings import statement, write_filing

_NO_MODELS = {"dense": False, "rerank": False}
_SAYS = {
    "Alder Corp": [
        "New tariffs could raise our costs and adversely affect our results.",
        "Sales to Wal-Mart accounted for 14% of revenue. We invest in artificial intelligence.",
        "Our independent registered public accounting firm is Ernst & Young LLP.",
        "We purchased a little bitcoin. At December 31, 2023, our backlog was $800 million.",
        "There is no substantial doubt about our ability to continue as a going concern.",
    ],
    "Birch Inc": [
        "These losses raise substantial doubt about our ability to continue as a going concern.",
        "Our director Ann Lee was formerly a partner at Ernst & Young LLP, the auditors.",
        "Our common stock is listed on Nasdaq. Our headquarters are in Ohio.",
        "We identified a material weakness in our internal control over financial reporting.",
    ],
    "Cedar Ltd": [
        "The regulator approved our gas tariff in March. We compete with Walmart and Alder.",
        "We have audited the statements of Cedar. We sell screens to Nasdaq in Ohio.",
        "We concluded that our disclosure controls and procedures were not effective.",
        "Our backlog was $90 million at December 31, 2023.",
        "If we cannot borrow, there may be substantial doubt about our status as a going concern.",
        "A material weakness is a deficiency in internal control over financial reporting.",
    ],
}
#: Revenue, research and development, and operating income, each for 2023 and 2022.
_EARNS = {
    "Alder Corp": ((9000, 7500), (450, 400), (1800, 1900)),
    "Birch Inc": ((400, 500), (120, 90), (-60, 20)),
    "Cedar Ltd": ((3000, 2900), (30, 30), (900, 700)),
    "Dogwood SE": ((20000, 19000), (100, 100), (1000, 900)),
}


def _filing(folder, company):
    revenue, research, income = _EARNS[company]
    costs = [a - b - c for a, b, c in zip(revenue, research, income, strict=True)]
    rows = [
        ["Revenue", *revenue],
        ["Cost of revenue", *costs],
        ["Research and development", *research],
        ["Operating income (loss)", *income],
        ["Income taxes", 10, 10],
        ["Net income (loss)", *(one - 10 for one in income)],
    ]
    scale = "(In millions)"
    if company == "Dogwood SE":
        scale, rows[0] = "(In millions of euros)", ["Revenue", *(f"€ {one:,}" for one in revenue)]
        rows[1] = ["Cost of revenue", *(f"€ {one:,}" for one in costs)]
        rows[2:] = [[label, *(f"€ {one:,}" for one in rest)] for label, *rest in rows[2:]]
    pages = [statement("Consolidated Statements of Operations", (2023, 2022), rows, scale=scale)]
    pages += [_SAYS[company]] if company in _SAYS else []
    return write_filing(folder / f"{company}.pdf", pages, company=company)


@pytest.fixture(scope="session")
def grove(tmp_path_factory):
    """Five companies. Cedar is in the collection `deals`, and Elm has filed only an 8-K."""
    folder = tmp_path_factory.mktemp("grove")
    engine = Engine(Settings.load(home=folder / "home", **_NO_MODELS))
    event = write_filing(folder / "elm.pdf", [["We moved."]], company="Elm Holdings", form="8-K")
    others = [_filing(folder, company) for company in _EARNS if company != "Cedar Ltd"]
    engine.ingest([*others, event], vectors=False)
    engine.ingest([_filing(folder, "Cedar Ltd")], collection="deals", vectors=False)
    yield engine
    engine.close()


@pytest.fixture
def own_grove(grove, tmp_path):
    """A copy that has read nothing yet, and that a test may change."""
    home = shutil.copytree(grove.settings.home, tmp_path / "home")
    engine = Engine(Settings.load(home=home, **_NO_MODELS))
    yield engine
    engine.close()
