"""The rules are tried on a model that agrees with everything, so that each alone must refuse."""

from contextlib import closing

import pytest

from lazarus.engine import Engine
from lazarus.judge.claims.clauses import split_clauses
from lazarus.judge.proofs.entailment import Entailer
from lazarus.models.entailment import EntailmentModel
from lazarus.settings import Settings
from lazarus.values.answer import Citation
from tests.support.filings import write_filing
from tests.support.models import Fixed, require_entailment_model

PROSE = [
    "We do not typically hedge foreign currency risk.",
    "We launched our delivery service in Tucson in June 2023.",
    "New tariffs on steel may reduce demand for forged anvils.",
    "Rocket revenue decreased 7%, primarily due to lower prices for Skyhook and higher returns, "
    "partially offset by deliveries of Moonshot.",
    "Magnet revenue growth was driven by hobby shops followed by scrap yards.",
    "On March 27, 2023, we announced the acquisition of Zenith.",
    "On June 18, 2023, we completed the acquisition of Zenith.",
    "Cost of freight services increased in every region.",
    "If the union strikes, we will close the Ohio foundry.",
    "We opened ten showrooms, and hired 340 welders for the Tucson plant.",
    "Our Chief Financial Officer is Ann Lee.",
    "AFS and Orbit signed a supply agreement.",
    "The Trade Commission appealed the dumping ruling.",
    "Our convertible bonds are carried at amortized cost.",
    "We hold shares at fair value. We report swaps at fair value.",
    "Europe sales of horseshoes increased.",
    "We have a depot in Europe.",
    "Gigamart is our largest customer.",
    "We have agreed to sell the Dover quarry.",
    "The Skyhook segment gained market share.",
    "We took a $75 million charge for currency losses due to our exit from Peru.",
    "Charges for currency losses were due to our exit from Peru and, last year, from Chad.",
    "The flood had a slight effect on warehouse operations.",
]


class Agreeable:
    def __init__(self):
        self.read = []

    def entails(self, passage, clause):
        self.read.append((passage, clause))
        return True


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prose")
    earlier = ["Rocket revenue decreased due to a launch ban."]
    rows = [[["", "2023", "2022"], ["Showrooms leased", 417, 380], ["Showrooms owned", 12, 11]]]
    people = [[["Di Fox", "51", "Treasurer"], ["Cy Orr, Controller", "Al Poe", "Secretary"]]]
    files = [
        write_filing(folder / "2023.pdf", [*([one] for one in PROSE), rows, people]),
        write_filing(folder / "2022.pdf", [earlier], year=2022),
    ]
    with closing(Engine(Settings.load(home=folder / "home", dense=False))) as engine:
        engine.ingest(files, vectors=False)
        yield engine.corpus()


def prove(corpus, entailer, sentence, *, before="", **options):
    """The proof of the sentence's last clause."""
    filings = sorted(corpus.filings, key=lambda filing: -filing.fiscal_year)
    clause = split_clauses(sentence, (0, len(sentence)), before=before)[-1]
    return entailer.prove(clause, filings, corpus, names=["Acme"], **options)


def page_of(corpus, words):
    filing = max(corpus.filings, key=lambda filing: filing.fiscal_year)
    page = next(page for page in corpus.pages(filing.sha256) if words in page.text)
    quote = next(line for line in page.text.splitlines() if words in line)
    return [Citation(sha256=filing.sha256, document=filing.name, page=page.number, quote=quote)]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("Acme began its delivery service in Tucson.",
         "Acme launched its delivery service in Houston."),
        ("Acme began its delivery service in June 2023.",
         "Acme launched its delivery service in June 2021."),
        ("Acme began its delivery service in June.",
         "Acme launched its delivery service in April."),
        ("Acme opened ten new showrooms.", "Acme opened twelve showrooms."),
        ("Acme hired 340 new welders.", "Acme hired 430 welders for the Tucson plant."),
        ("Steel tariffs could reduce demand for anvils.",
         "Steel tariffs will reduce demand for forged anvils."),
        ("Rocket sales fell due to lower prices and higher returns.",
         "Rocket sales fell due to lower prices, higher returns and theft."),
        ("Rocket sales fell due to lower prices.", "Rocket sales fell due to higher prices."),
        ("Rocket sales fell due to prices for Skyhook.",
         "Rocket sales fell due to prices for Moonshot."),
        ("Rocket sales fell, offset by Moonshot.", "Rocket sales fell, offset by Skyhook."),
        ("Magnet sales growth was led by hobby shops.",
         "Magnet sales growth was led by scrap yards."),
        ("Rocket sales fell due to higher returns.",
         "Magnet sales fell due to lower prices for Skyhook."),
        ("Rocket sales fell due to returns.", "Rocket revenue decreased due to a launch ban."),
        ("The acquisition of Zenith was completed on June 18, 2023.",
         "The acquisition of Zenith was completed on March 27, 2023."),
        ("Ann Lee is Acme's CFO.", "Bob Ray is Acme's CFO."),
        ("Acme Forge Services and Orbit signed a supply deal.",
         "Acme Paint Works and Orbit signed a supply agreement."),
        ("The dumping ruling was appealed by the Trade Commission.",
         "Acme appealed the dumping ruling."),
        ("Acme carries its bonds at amortized cost.",
         "The convertible bonds are carried at fair value."),
        ("Horseshoe sales rose in Europe.", "Horseshoe sales rose."),
        ("Gigamart is the largest customer of Acme.", "Megashop is Acme's largest customer."),
        ("Di Fox is the treasurer.", "Cy Orr is the secretary."),
        ("Moonshot was a partial offset.", "Prices for Skyhook were a partial offset."),
        ("Lower prices for Skyhook drove the decline in Rocket sales.",
         "Deliveries of Moonshot drove the decline in Rocket sales."),
        ("Acme plans to sell the Dover quarry.", "Acme sold the Dover quarry."),
    ],
    ids=["name", "year", "month", "number word", "figure", "hedge", "extra item", "direction",
         "offset as cause", "cause as offset", "lesser cause", "other effect", "last year's cause",
         "rival date", "abbreviation", "initials", "another's deed", "another term", "a part",
         "name first", "side by side", "offset as predicate", "cause as subject", "planned"],
)  # fmt: skip
def test_a_particular_that_differs_is_refused_whatever_the_model_says(corpus, right, wrong):
    entailer = Entailer(Fixed(1.0), Agreeable())
    assert prove(corpus, entailer, right).status == "entailed"
    assert prove(corpus, entailer, wrong).status == "unsupported"


def test_a_passage_that_shares_few_words_proves_nothing(corpus):
    found = prove(
        corpus, Entailer(Fixed(1.0)), "Acme smuggles stolen diamonds past currency police."
    )
    assert (found.status, found.citation) == ("unsupported", None)


def test_a_finding_names_the_claim_what_is_missing_and_the_page(corpus):
    found = prove(corpus, Entailer(None), "Acme launched its delivery service in Houston.")
    assert 'does not have "Houston". It is on page 3 of Acme Anvil Corp FY2023 10-K' in found.reason


def test_a_quotation_needs_no_model(corpus):
    model = Fixed(0.0)
    found = prove(corpus, Entailer(model), "Acme does not typically hedge foreign currency risk.")
    assert (found.by, found.citation.quote, model.pairs) == ("quotation", PROSE[0], [])


@pytest.mark.parametrize(
    "sentence",
    [
        "Acme typically hedges foreign currency risk.",
        "Freight services increased in every region.",
        "Acme will close the Ohio foundry.",
    ],
)
def test_words_cut_out_of_a_sentence_are_no_quotation(corpus, sentence):
    assert prove(corpus, Entailer(Fixed(0.0)), sentence).status == "unsupported"


def test_without_the_model_a_paraphrase_is_unsupported_and_the_reply_says_why(corpus, settings):
    absent = EntailmentModel(settings.changed(models_dir=settings.home))
    found = prove(corpus, Entailer(absent), "Acme began its delivery service in Tucson.")
    assert found.status == "unsupported"
    assert "lazarus models download" in found.note
    assert "own words" in found.note


@pytest.mark.parametrize(
    ("sentence", "sureness", "status"),
    [
        ("Acme typically hedges foreign currency risk.", 1.0, "contradicted"),
        ("Acme typically hedges foreign currency risk.", 0.9, "unsupported"),
        ("Acme typically hedges foreign commodity risk.", 1.0, "unsupported"),
        ("The delivery service was launched in Tucson.", 1.0, "unsupported"),
        ("Acme will not close the Ohio foundry.", 1.0, "unsupported"),
    ],
    ids=["denied", "unsure", "other words", "no denial", "conditional"],
)
def test_only_a_sure_and_plain_denial_contradicts(corpus, sentence, sureness, status):
    assert prove(corpus, Entailer(Fixed(0.0, sureness)), sentence).status == status


def test_an_intensifier_is_dropped_unless_the_filing_plays_the_thing_down(corpus):
    model = Fixed(1.0)
    prove(corpus, Entailer(model), "Magnet sales saw significant growth.")
    prove(corpus, Entailer(model), "The flood had a significant effect on warehouse operations.")
    assert ["significant" in hypothesis for _, hypothesis in model.pairs] == [False, True]


@pytest.mark.parametrize(
    ("sentence", "status"),
    [
        ("Acme leased 417 showrooms in 2023.", "entailed"),
        ("Acme leased 417 showrooms in Norway.", "unsupported"),
        ("Acme never leased 417 showrooms.", "unsupported"),
        ("Acme may lease 417 showrooms.", "unsupported"),
        ("Acme leased 417 showrooms to hide stolen goods from customs.", "unsupported"),
    ],
)
def test_proved_figures_need_no_passage_unless_the_clause_says_more(corpus, sentence, status):
    proved = page_of(corpus, "Showrooms leased")
    assert prove(corpus, Entailer(None), sentence, proved=proved).status == status


def test_a_row_of_a_table_entails_no_figure(corpus):
    found = prove(corpus, Entailer(Fixed(1.0)), "Acme leased 380 showrooms.")
    assert found.status == "unsupported"


def test_a_reader_stands_in_for_words_and_never_for_a_figure(corpus):
    reader = Agreeable()
    entailer = Entailer(Fixed(0.0)).with_reader(reader)
    assert prove(corpus, entailer, "Acme began its delivery service in Tucson.").by == "reader"
    assert prove(corpus, entailer, "Acme hired 340 new welders.").status == "unsupported"
    overruled = Entailer(Fixed(0.0, 1.0), reader)
    assert prove(corpus, overruled, "Acme shut its delivery service in Tucson.").by == ""
    assert reader.read == [(PROSE[1], "We began our delivery service in Tucson.")]


def test_the_real_model_reads_a_paraphrase_and_a_denial(corpus, settings):
    require_entailment_model()
    entailer = Entailer(EntailmentModel(settings))
    statuses = {
        "Acme started a delivery service in Tucson.": "entailed",
        "Acme shut its delivery service in Tucson.": "unsupported",
        "Acme typically hedges foreign currency risk.": "contradicted",
    }
    assert {text: prove(corpus, entailer, text).status for text in statuses} == statuses
    answer = prove(corpus, entailer, "Ann Lee.", before="Who is Acme's Chief Financial Officer?")
    assert answer.status == "entailed"


def test_a_clause_that_the_model_would_cut_short_is_not_sent_to_it(corpus):
    sentence = f"Acme began its {'delivery ' * 200}service in Tucson."
    assert "too long" in prove(corpus, Entailer(Fixed(1.0)), sentence).reason


@pytest.mark.parametrize(("unit", "status"), [("Skyhook", "entailed"), ("Moonshot", "unsupported")])
def test_the_segment_is_the_one_that_was_named_before(corpus, unit, status):
    sentence, before = "The segment won market share.", f"{unit} sales fell."
    assert prove(corpus, Entailer(Fixed(1.0)), sentence, before=before).status == status


@pytest.mark.parametrize(("place", "status"), [("Peru", "entailed"), ("Chad", "unsupported")])
def test_the_sentence_that_prints_the_figure_decides_between_names(corpus, place, status):
    sentence = f"Acme had a $75 million charge for currency losses, due to leaving {place}."
    assert prove(corpus, Entailer(Fixed(1.0)), sentence).status == status
