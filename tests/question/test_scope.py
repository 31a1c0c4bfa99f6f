import cProfile
from datetime import date

import pytest

from lazarus.corpus.identity.gazetteer import Gazetteer, Listing
from lazarus.finance.periods import Period, find_periods
from lazarus.question.scope import apply_filters, filings_for, resolve_period, resolve_scope
from lazarus.settings import Settings
from lazarus.store.store import Store
from lazarus.values.filing import Identity, Page, ParsedFiling
from lazarus.values.search import Filters

ANVIL, SMITH, KOLA = "Anvil Communications Inc.", "Smith & Smith", "The Koka-Kola Company"
BEACON, BUTTON, MILLS = "Beacon Corp", "Button Up Co., Inc.", "General Looms, Inc."
COMPANIES = [
    (ANVIL, "ANV", "Our IronCloud® Drive grew. " * 8 + "We compete with Tongs Ltd and Bellows."),
    (SMITH, "SNS", "We bought Tinker last year."),
    (KOLA, "COST", "Koke is sold everywhere. " * 6),
    (BEACON, "BCN", "We sell a beacon, and a beacon is a beacon for ships."),
    (MILLS, "GLI", "Our general terms are general terms in general use."),
]


def add(store, text="", **identity):
    parsed = ParsedFiling(Identity(**identity), "text", (Page(1, text),), (), ())
    return store.add("file", repr((text, identity)).encode(), parsed, "default")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    store = Store(Settings.load(home=tmp_path_factory.mktemp("scope")))
    for company, ticker, text in COMPANIES:
        add(store, text, company=company, ticker=ticker, form="10-K", fiscal_year=2022)
    add(store, company="Surpass Works Inc", form="10-K", fiscal_year=2022)
    add(store, company="Lantern, Inc.", form="10-K", fiscal_year=2018, cik=7)
    add(store, company="Lamplight plc", cik=7, fiscal_year=2022, period_end=date(2022, 12, 31))
    for form, year, quarter, end in [
        ("10-K", 2021, None, date(2022, 1, 29)),
        ("10-K", 2022, None, date(2023, 1, 28)),
        ("earnings release", 2022, None, date(2023, 1, 28)),
        ("10-Q", 2022, 3, date(2022, 10, 29)),
        ("10-Q", 2023, 3, date(2023, 10, 28)),
    ]:
        add(
            store,
            company=BUTTON,
            form=form,
            fiscal_year=year,
            fiscal_quarter=quarter,
            period_end=end,
        )
    yield store.view()
    store.close()


def found(text, corpus, gazetteer=None):
    companies = resolve_scope(text, corpus, gazetteer).companies
    return [c.name if c.filings else f"missing {c.name}" for c in companies]


@pytest.mark.parametrize(
    ("text", "companies"),
    [
        ("What was Anvil Communications Inc.'s revenue?", [ANVIL]),
        ("anvil revenue 2022", [ANVIL]),
        ("anvils revenue 2022", [ANVIL]),
        ("anv revenue", [ANVIL]),
        ("S&S revenue", [SMITH]),
        ("SnS's revenue", [SMITH]),
        ("smith and smith revenue", [SMITH]),
        ("Smith & Simth revenue", [SMITH]),
        ("Despite the slump, revenue rose", []),
        ("Hunting for news, what is there?", []),
        ("Koka Kola revenue", [KOLA]),
        ("kokakola revenue", [KOLA]),
        ("Koke's revenue", [KOLA]),
        ("ButtonUp revenue", [BUTTON]),
        ("Lamplihgt revenue", ["Lamplight plc"]),
        ("Lantern revenue", ["Lamplight plc"]),
        ("GLI vs ANV: who earned more?", [MILLS, ANVIL]),
        ("Anvil's purchase of Bellows", [ANVIL]),
    ],
)
def test_a_company_is_known_as_people_write_it(corpus, text, companies):
    assert found(text, corpus) == companies


@pytest.mark.parametrize(
    ("text", "companies"),
    [
        ("cost of sales in 2022", []),
        ("COST revenue in 2022", [KOLA]),
        ("Anvil's general and administrative cost", [ANVIL]),
        ("did Anvil buy a beacon", [ANVIL]),
        ("beacon revenue 2022", [BEACON]),
        ("beacon vs Anvil revenue", [BEACON, ANVIL]),
    ],
)
def test_an_everyday_word_is_a_company_only_where_it_is_used_as_one(corpus, text, companies):
    assert found(text, corpus) == companies


@pytest.mark.parametrize(
    ("text", "companies"),
    [
        ("What was Zephyr's revenue in 2022?", ["missing Zephyr"]),
        ("zephyr revenue 2022", ["missing zephyr"]),
        ("Tongs revenue 2022", ["missing Tongs"]),
        ("General Zephyrs revenue 2022", ["missing General Zephyrs"]),
        ("Smith Logistics' revenue", ["missing Smith Logistics"]),
        ("Anvil vs Bellows revenue", [ANVIL, "missing Bellows"]),
        ("What was the DPO in FY2022?", []),
    ],
)
def test_a_company_that_is_not_there_is_never_replaced(corpus, text, companies):
    assert found(text, corpus) == companies


def test_a_brand_implies_its_owner_but_is_left_to_be_explained(corpus):
    (company,) = resolve_scope("IronCloud Drive revenue in 2022", corpus).companies
    assert (company.name, company.spans) == (ANVIL, ())


def test_a_new_name_given_beside_the_old_is_the_same_company(corpus):
    text = "What is Zephyr's (formerly known as Anvil) revenue?"
    (company,) = resolve_scope(text, corpus).companies
    assert [text[start:end] for start, end in company.spans] == ["Zephyr's", "Anvil"]


def test_the_only_company_is_implied_unless_another_is_named(corpus):
    alone = apply_filters(corpus, Filters(company="anv"))
    assert found("Kindly give the reveune for 2022", alone) == [ANVIL]
    assert found("What was Beacon's revenue?", alone) == ["missing Beacon"]
    assert found("Zephyr revenue 2022", alone) == ["missing Zephyr"]


def test_the_gazetteer_tells_a_company_from_any_other_name(corpus):
    text, listed = "Give Zephyr revenue for 2022", Gazetteer([Listing(1, "ZPH", "Zephyr Inc")])
    assert found(text, corpus, listed) == ["missing Zephyr"]


def test_excerpts_belong_to_whoever_is_asked_about(settings):
    store = Store(settings)
    add(store, "A table.")
    assert found("What was Zephyr's revenue?", store.view()) == [""]


def test_forms_are_read_in_order(corpus):
    text = "Anvil's 8k, its 10-K and the earnings release, on $8k of sales"
    assert resolve_scope(text, corpus).forms == ("8-K", "10-K", "earnings release")


@pytest.mark.parametrize(
    ("filters", "count"),
    [
        (Filters(company="button up"), 5),
        (Filters(company="Button Up Co., Inc.", form="10k"), 2),
        (Filters(company="Button Up", fiscal_year=2022), 3),
        (Filters(company="Anvil Logistics"), 0),
        (Filters(collection="other"), 0),
    ],
)
def test_filters_only_ever_narrow(corpus, filters, count):
    assert len(apply_filters(corpus, filters).filings) == count


@pytest.mark.parametrize(
    ("wording", "period"),
    [
        ("FY2022", Period(2022)),
        ("the year ended Jan 2023", Period(2022, None, 12)),
        ("January 28, 2023", Period(2022, date(2023, 1, 28))),
        ("the October 2022 quarter", Period(2022, None, 3, 3)),
    ],
)
def test_a_date_falls_in_the_companys_own_fiscal_year(corpus, wording, period):
    filings = apply_filters(corpus, Filters(company=BUTTON)).filings
    assert resolve_period(find_periods(wording)[0], filings) == period


def test_a_periods_own_filing_comes_before_those_that_compare_with_it(corpus):
    filings = apply_filters(corpus, Filters(company=BUTTON)).filings

    def titles(period):
        return [f.title.removeprefix(f"{BUTTON} ") for f in filings_for(period, filings)]

    assert titles(Period(2021))[:3] == ["FY2021 10-K", "FY2022 10-K", "FY2022 earnings release"]
    assert titles(Period(2022, None, 3, 3))[:2] == ["Q3 FY2022 10-Q", "Q3 FY2023 10-Q"]
    assert titles(Period(2024)) == titles(Period(2010)) == []


@pytest.mark.parametrize("names", ["Anvil Tongs Lamplight Quux Koka-Kola ", "Anvil beacon "])
def test_the_work_of_finding_companies_grows_in_step_with_their_mentions(corpus, names):
    def calls(times):
        with cProfile.Profile() as profile:
            resolve_scope(names * times, corpus)
        return sum(entry.callcount for entry in profile.getstats())

    calls(1)  # fills the caches
    assert calls(60) < 4.5 * calls(15)


def test_the_first_word_of_a_name_in_lower_case_gives_way_to_a_sure_name(corpus):
    assert found("Did Anvil Communications' sales surpass its costs?", corpus) == [ANVIL]
    assert found("surpass revenue in 2022", corpus) == ["Surpass Works Inc"]


def test_a_name_beside_the_company_in_brackets_is_its_own_unless_it_names_a_part(corpus):
    assert len(resolve_scope("Zorblat (Anvil) revenue", corpus).companies[0].spans) == 2
    assert len(resolve_scope("IronCloud (Anvil) revenue", corpus).companies[0].spans) == 1
