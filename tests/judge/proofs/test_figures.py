"""Figures against their rows. A model that agrees with everything leaves each rule on its own."""

import pytest

from lazarus.judge.judge import Judge
from lazarus.judge.proofs.entailment import Entailer
from lazarus.values.answer import Proposal
from tests.support.models import Fixed, require_entailment_model


def judge(engine, text, model, question=None, by="draft"):
    judge = Judge(engine.settings, engine.wiring.analyst(), None, Entailer(model))
    return judge.assess(question, Proposal(text=text, reasoner=by), engine.corpus(), list)


def assert_only_the_right_twin(engine, text, right, wrong):
    judgement = judge(engine, text.format(right), Fixed(1.0))
    assert judgement.verdict == "supported", judgement.findings
    assert judge(engine, text.format(wrong), Fixed(1.0)).verdict != "supported"


TWINS = {
    "class": ("Acme repurchased {} million of Class A shares in 2024.", "$119", "$502"),
    "month": ("Acme completed the $49 million acquisition of Zenith in {} 2024.",
              "January", "March"),
    "guidance": ("Acme {} $36 million on capital projects in 2025.", "expects to spend", "spent"),
    "basis": ("Acme's export sales {}were $77 million in 2024.", "in constant currency ",
              "as reported "),
    "adjusted row": ("Acme's {}EBITDA was $263 million in 2024.", "adjusted ", ""),
    "name": ("Acme's invoice volume {}was $383 million in 2024.", "", "in Norway "),
    "another line": ("Acme's {} $612 million in 2024.", "cost of sales was", "sales were"),
    "table over sentence": ("Acme's tolling fees fell {} in 2024.", "5%", "6%"),
    "total": ("In 2024 Acme had tolling fees of $190 million and invoice volume of $383 million, "
              "{} million in all.", "$573", "$583"),
    "run-on": ("Acme had tolling fees of $190 million on invoice volume of {} million in 2024.",
               "$383", "$447"),
    "below": ("Invoice volume was $383 million in 2024, 14% {} the prior year.", "below", "above"),
    "on": ("Staff turnover was 8.3% in 2024, {} 4.5 points on 2023.", "down", "up"),
    "neighbour": ("Acme's telehealth revenue fell by {} million in 2024.", "$2", "$9"),
    "part": ("Acme's Skyhook sales were {} million in 2024.", "$243", "$111"),
    "points in words": ("Absence rate rose to 4.1% from 3.7% in 2024{}.", "", ", up four points"),
    "cents": ("Acme's adjusted EPS was {} in 2024.", "73.3 cents", "$73.30"),
    "day": ("The quarterly dividend is payable on {}, 2025.", "April 10", "March 19"),
    "second clause": ("The Tundra business sat in the Forges segment{}.", "",
                      ", and its sale qualified as a windfall"),
    "reaching": ("Absence rate rose 0.4 points in 2024, reaching {}.", "4.1%", "3.7%"),
    "condition": ("Acme's {}.", "main plant is in Jackson", "controls are effective"),
    "verb first": ("{} grew sales 15.6% in 2024.", "International Skyhook", "Domestic Skyhook"),
    "subject of a verb": ("{} grew sales by $26 million in 2024.", "Skyhook", "Moonbeam"),
    "or a rate": ("Skyhook sales rose $26 million to $243 million, or {} in 2024.", "12%", "15%"),
    "as it is called": ("Acme's net sales were {} billion in 2024.", "$9.71", "$8.69"),
    "a gain": ("Comparable sales were up 4% in 2024, after a 13% {} the year before.",
               "decline", "gain"),
    "attributable": ("Net income attributable to Acme was {} million in 2024.", "$331", "$340"),
    "either way": ("Acme {} a net $19 million of contract additions in 2024.", "lost", "gained"),
    "how often": ("Average rent per depot was $41 million per {} in 2024.", "month", "quarter"),
    "a far verb": ("The Forges operating loss {} year on year, to $95 million in 2024.",
                   "narrowed", "widened"),
    "a verb left out": ("In 2024 Domestic Skyhook sales grew 9% to $132 million and International "
                        "{} to $111 million.", "16%", "9%"),
    "as reported": ("On a GAAP basis, net income was {} million in 2024.", "$331", "$263"),
    "makes up": ("Domestic sales make up {} of Skyhook sales in 2024.", "54%", "9%"),
    "a coupon's date": ("The 4.25% senior notes mature in {} 2031.", "August", "November"),
    "a cause after on": ("Tolling fees fell 5% in 2024{}.", "", ", on union strikes"),
    "a cause in a which": ("Tolling fees fell 5% in 2024{}.", "",
                           ", which management blames on strikes"),
    "than last year's": ("The Forges operating loss was $95 million in 2024, {} than the prior "
                         "year's $246 million.", "narrower", "wider"),
    "per month": ("Tolling fees were $190 million {}in 2024.", "", "per month "),
    "after": ("Acme {}had tolling fees of $190 million in 2024.", "",
              "closed its smelter, after having "),
    "a new subject": ("Tolling fees fell to $190 million from $200 million, and the net income "
                      "attributable to the company rose to {} million in 2024.", "$331", "$190"),
    "against another line": ("Tolling fees were $190 million in 2024, against net sales of {} "
                             "million.", "$9,709", "$8,685"),
    "from a gain": ("Net contract additions swung to a loss of $19 million in 2024 from a {} "
                    "million.", "gain of $12", "loss of $12"),
    "a cent below": ("Tolling fees were {} million, a little below 2023.", "$190", "$200"),
    "a connective": ("Specifically, Acme's main plant is in {}.", "Jackson", "Oslo"),
    "a longer name": ("Acme's {}depreciation was $870 million in 2024.", "accumulated ", ""),
    "before": ("Acme's {}income taxes were $466 million in 2024.", "income before ", ""),
    "the fuller row": ("Canadian income attributable to Acme was {} million in 2024.",
                       "$38", "$48"),
    "a printed change": ("The Mills net loss {} by $103 million in 2024.", "narrowed", "grew"),
    "the whole for a part": ("Acme had {} million of its share repurchase authorization remaining "
                             "at December 31, 2024.", "$11", "$15"),
    "a dated loss": ("The Forges operating loss was {} million, compared with the $246 million "
                     "loss in 2023.", "$95", "$246"),
    "improved": ("Staff turnover improved to {} in 2024.", "8.3% from 12.8%", "12.8% from 8.3%"),
}  # fmt: skip


@pytest.mark.parametrize("kind", TWINS)
def test_only_the_right_twin_is_supported_whatever_the_model_says(lookalikes, kind):
    assert_only_the_right_twin(lookalikes, *TWINS[kind])


@pytest.mark.parametrize(
    "text",
    [
        "Acme's warranty claims were $14.2 million in 2024.",
        "Acme's litigation charges were $3 million in 2024.",
        "Acme's invoice volume was not $400 million in 2024.",
        "Acme's tolling fees fell 5.4% in 2024.",
        "Acme's invoice volume was $383 million in 2024, with $120 million of it abroad.",
        "Invoice volume was $383 million in 2024. The balance reached $106 million.",
        "In 2024 invoice volume was $383 million, tolling fees $190 million and tolling fees "
        "$170 million.",
        "In 2023 tolling fees were $200 million. Invoice volume was $383 million.",
        "Acme's costs rose in 2024, driven by:\n\n- cost of sales, up $9 million",
        "Tolling fees were $190 million, much as they were in 2023.",
        "Net proceeds from the rights issue were $290 million in 2024.",
    ],
    ids=[
        "a round figure",
        "a dash",
        "a denial",
        "rounded operands",
        "taken",
        "a balance",
        "one fact for two",
        "back in the present",
        "a cause",
        "a look back after it",
        "net or gross",
    ],
)
def test_what_may_be_right_is_not_contradicted(lookalikes, text):
    assert judge(lookalikes, text, Fixed(0.0)).verdict == "unverifiable"


@pytest.mark.parametrize(
    "text",
    ["Acme had litigation charges in 2024.", "Acme closed its depots in Reno and Jackson."],
    ids=["a blank row", "a neighbour's name"],
)
def test_words_that_only_stand_near_each_other_prove_nothing(lookalikes, text):
    assert judge(lookalikes, text, Fixed(1.0)).verdict == "unverifiable"


@pytest.mark.parametrize(
    "text",
    [
        "A stronger dollar boosted export sales by $21 million in 2024.",
        "Acme's 7,300 anvils produced in 2024 were recalled.",
        "The $15 million share repurchase authorization runs to May 2028.",
        "Its $190 million tolling fees are frozen in escrow.",
        "Comparable sales ran at 13% in 2023.",
        "As reported, tolling fees decreased 7% in 2024.",
        "Severance costs were $17 million in the three months ended June 30, 2024.",
        "Invoice volume improved by $64 million in 2024.",
    ],
    ids=["no direction", "a predicate", "a date", "a state", "a fall", "adjusted", "nil", "praise"],
)
def test_a_sentence_proves_no_more_than_it_says(lookalikes, text):
    assert judge(lookalikes, text, Fixed(0.0)).verdict != "supported"


def test_the_answer_for_one_line_of_a_question_does_not_prove_another(lookalikes):
    question = "What were Acme's cost of sales and tolling fees in 2024?"
    for wrong in ("Tolling fees were $612 million.", "Cost of sales was $190 million."):
        assert judge(lookalikes, wrong, Fixed(0.0), question).verdict == "contradicted"


@pytest.mark.parametrize(("verb", "verdict"), [("narrowed", "supported"), ("grew", "contradicted")])
def test_a_loss_that_shrinks_has_not_grown_though_the_result_rose(lookalikes, verb, verdict):
    question = "What was the change in Acme's Forges operating loss in 2024?"
    text = f"The Forges operating loss {verb} by $151 million."
    assert judge(lookalikes, text, Fixed(0.0), question).verdict == verdict


def test_a_figure_is_not_proved_for_a_company_that_its_filing_never_names(lookalikes):
    text = "Zorblax Inc had tolling fees of $190 million in 2024."
    judgement = judge(lookalikes, text, Fixed(1.0), "What were Acme's tolling fees in 2024?")
    assert judgement.verdict == "unverifiable"


def test_a_count_in_words_is_contradicted_by_the_same_sentence_with_another(lookalikes):
    text = "During 2024, Acme opened {} new depots in Nevada."
    assert judge(lookalikes, text.format("twelve"), Fixed(0.0, 1.0)).verdict == "contradicted"
    assert judge(lookalikes, text.format("twelve"), Fixed(1.0)).verdict == "unverifiable"


def test_money_without_its_scale_is_false_as_an_answer_and_incomplete_elsewhere(lookalikes):
    text = "Tolling fees were $190 in 2024."
    assert judge(lookalikes, text, Fixed(0.0), "Acme's tolling fees?").verdict == "contradicted"
    assert judge(lookalikes, text, Fixed(0.0)).verdict == "unverifiable"


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("How much did Acme's net sales grow in 2024?", "Net sales rose $1,024 million."),
        ("How much did Acme's net sales grow in 2024?", "Net sales rose 11.8%."),
        ("How have Acme's tolling fees moved since 2023?",
         "Tolling fees dropped from $200 million to $190 million."),
        (None, "The Forges operating loss:\n\n- 2024: $95 million\n- 2023: $246 million"),
        (None, "In 2024 tolling fees were $190 million. Invoice volume had been $447 million in "
               "2023. Cost of sales was $612 million."),
        (None, "Tolling fees were $190 million in the year, a little short of what they were in "
               "2023. Cost of sales was $612 million."),
    ],
    ids=["an amount", "a rate", "since", "a loss in the lead", "a look back", "a remark"],
)  # fmt: skip
def test_a_text_is_read_as_its_writer_means_it(lookalikes, question, text):
    judgement = judge(lookalikes, text, Fixed(0.0), question)
    assert judgement.verdict == "supported", judgement.findings


@pytest.mark.parametrize(("word", "verdict"), [("Yes", "supported"), ("No", "unverifiable")])
def test_the_model_reads_a_yes_that_the_text_does_not_repeat(lookalikes, word, verdict):
    question = "Did Acme shut any depots in Reno or Winchester?"
    text = f"{word}. Acme closed its Reno site."
    assert judge(lookalikes, text, Fixed(1.0), question).verdict == verdict


def test_the_model_settles_words_that_the_row_lacks_and_never_the_value(lookalikes):
    text = "Acme handled {} million of invoices in 2024."
    assert judge(lookalikes, text.format("$383"), Fixed(1.0)).verdict == "supported"
    assert judge(lookalikes, text.format("$383"), Fixed(0.0)).verdict == "unverifiable"
    assert judge(lookalikes, text.format("$447"), Fixed(1.0)).verdict == "contradicted"


@pytest.mark.parametrize("figure", ["$383", "$447", "$999"])
def test_a_plain_figure_asks_no_model(lookalikes, figure):
    model = Fixed(1.0)
    judge(lookalikes, f"Invoice volume was {figure} million in 2024.", model)
    assert not model.pairs


def test_the_real_model_tells_a_verb_that_reports_from_one_that_changes_the_line(lookalikes):
    require_entailment_model()
    text = "Acme {} $383 million of invoices in 2024."
    assert lookalikes.verify(None, text.format("handled")).verdict == "supported"
    assert lookalikes.verify(None, text.format("cancelled")).verdict == "unverifiable"


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("I think the moat is eroding under cheap imports.", "opinion"),
        ("## Our view\n\nThe moat is eroding under cheap imports.", "opinion"),
        ("The moat is eroding under cheap imports.", "unsupported"),
        ("I think the moat is eroding under imports from Norway.", "unsupported"),
    ],
)
def test_a_view_is_no_fault_unless_it_names_something(lookalikes, text, status):
    assert judge(lookalikes, text, Fixed(0.0)).claims[-1].status == status


@pytest.mark.parametrize(
    "text",
    [
        "Now, let's do the math.",
        "[(New Value - Old Value) / Old Value] * 100",
        "Add the margins for the three years together.",
        "This figure is listed under the heading of the second table.",
        "Please note that the amounts are presented in thousands.",
    ],
)
def test_talk_of_the_working_is_no_claim(lookalikes, text):
    assert "method" in [claim.status for claim in judge(lookalikes, text, Fixed(0.0)).claims]


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("Acme's absence rate in 2024?", "Absence rate was 4.1%.", "Night absence rate was 9.9%."),
        ("Acme's rebate ratio in 2024?", "Rebate ratio was 2.5%.",
         "Rebate ratio limit was $8 million."),
    ],
)  # fmt: skip
def test_a_models_pick_must_be_the_row_that_fits_the_question(lookalikes, question, right, wrong):
    assert judge(lookalikes, right, Fixed(1.0), question, "llm").verdict == "supported"
    assert judge(lookalikes, wrong, Fixed(1.0), question, "llm").verdict != "supported"


@pytest.mark.parametrize(
    "text",
    [
        "Invoice volume was $383 million in 2024. Divide the sum by 2 to get the average.",
        "Invoice volume was $383 million in 2024. Expressed in billions, this is $0.383 billion.",
        "The 2024 toll ratio is calculated as follows: Invoice volume is $383 million and "
        "tolling fees (Fees, tolling) is $190 million.",
        "Under the heading for 2024, it shows:\n\nInvoice volume: $383 million",
    ],
)
def test_the_steps_around_a_figure_do_not_spoil_it(lookalikes, text):
    judgement = judge(lookalikes, text, Fixed(0.0))
    assert judgement.verdict == "supported", judgement.findings
