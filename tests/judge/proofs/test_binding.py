"""Figures that their line, as rules read it, does not prove: read again by all their words."""

import pytest

from tests.judge.proofs.test_figures import assert_only_the_right_twin, judge
from tests.support.models import Fixed, require_entailment_model

TWINS = {
    "colour": ("Tolling fees were the weak spot in 2024, at {} million.", "$190", "$383"),
    "the whole": ("Domestic Skyhook sales were $132 million in 2024, out of a {} million "
                  "total.", "$243", "$111"),
    "an owner's whole": ("Other revenue made $18 million of Acme's {} million in total revenue in "
                         "2024.", "$9,727", "$9,709"),
    "a bare whole": ("Domestic Skyhook sales were large in 2024 ($132 million of {} million).",
                     "$243", "$111"),
    "the fuller label": ("Net income attributable to Acme was the bright spot in 2024, at {} "
                         "million.", "$331", "$340"),
    "goes on": ("Staff turnover was 8.3% in 2024, well below the {} of a year earlier.",
                "12.8%", "3.7%"),
    "twin rows": ("The night absence rate was the worry in 2024, at {}.",
                  "9.9%", "4.1%"),
}  # fmt: skip


@pytest.mark.parametrize("kind", TWINS)
def test_only_the_figure_that_the_words_mean_is_proved(lookalikes, kind):
    assert_only_the_right_twin(lookalikes, *TWINS[kind])


@pytest.mark.parametrize(
    "text",
    [
        "Acme's crypto tolling fees were $190 million in 2024.",
        "Tolling fees from smugglers were $190 million in 2024.",
        "Acme refunded tolling fees of $190 million in 2024.",
    ],
    ids=["before", "after", "a deed"],
)
def test_a_word_that_may_narrow_the_row_is_left_to_the_model(lookalikes, text):
    assert judge(lookalikes, text, Fixed(0.0)).verdict == "unverifiable"
    require_entailment_model()
    assert lookalikes.verify(None, text).verdict == "unverifiable"


def test_two_figures_that_a_sentence_names_together_are_not_exchanged(lookalikes):
    text = "At December 31, 2024, Acme held $31 million of bullion and $25 million of bearer bonds."
    assert judge(lookalikes, text, Fixed(0.0)).verdict != "supported"


def test_a_fall_does_not_prove_a_rate_that_is_given_without_its_sign(lookalikes):
    text = "Comparable sales were the bright spot in 2023, at 13%."
    assert judge(lookalikes, text, Fixed(1.0)).verdict != "supported"


def test_a_contradiction_stands_where_both_readings_agree(lookalikes):
    text = "Tolling fees were $175 million in 2024, and invoice volume was $190 million."
    judgement = judge(lookalikes, text, Fixed(1.0), "What were Acme's tolling fees in 2024?")
    assert judgement.verdict == "contradicted"


def test_the_questions_line_does_not_prove_a_figure_given_for_something_else(lookalikes):
    question, text = "What were Acme's tolling fees in 2024?", "Bribes were $190 million."
    assert judge(lookalikes, text, Fixed(0.0), question).verdict != "supported"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Tolling fees ran at $200 million in 2024.", "period"),
        ("Tolling fees ran at $190 billion in 2024.", "scale"),
        ("In 2024 tolling fees ran at $383 million and invoice volume ran at $190 million.",
         "wrong_line"),
    ],
    ids=["its other column", "its other scale", "swapped"],
)  # fmt: skip
def test_a_mistake_that_can_be_seen_in_the_row_is_contradicted(lookalikes, text, kind):
    judgement = judge(lookalikes, text, Fixed(0.0))
    assert (judgement.verdict, judgement.findings[0].type) == ("contradicted", kind)


@pytest.mark.parametrize(
    "text",
    [
        "Tolling fees in Norway ran at $200 million in 2024.",
        "Tolling fees never ran at $200 million in 2024.",
        "Invoice volume was $383 million in 2024, and tolling fees $4 million.",
    ],
    ids=["a name", "a denial", "out of scale"],
)
def test_a_likely_row_contradicts_nothing_that_may_be_about_something_else(lookalikes, text):
    assert judge(lookalikes, text, Fixed(0.0)).verdict == "unverifiable"


def test_a_row_contradicts_nothing_that_a_sentence_elsewhere_bears_out(lookalikes):
    text = "Long-lived asset impairments were $58 million in 2024."
    assert judge(lookalikes, text, Fixed(0.0)).verdict == "unverifiable"


@pytest.mark.parametrize(
    "text",
    [
        "Net income attributable to the parent was $340 million in 2024.",
        "Acme earned 15.5% on average tangible assets in 2024.",
        "At December 31, 2024, Acme held $31 million of bullion and $25 million of bearer bonds.",
    ],
    ids=["the closer row", "a sure reading", "exchanged"],
)
def test_a_neighbours_figure_is_contradicted_though_it_is_printed(lookalikes, text):
    assert judge(lookalikes, text, Fixed(1.0)).verdict == "contradicted"


@pytest.mark.parametrize(
    "text",
    [
        "The leverage ratio was the bright spot in 2024, at 9.3%.",
        "Acme produced anvils with warranty claims of $92 million in 2024.",
    ],
    ids=["two rows of one name", "a passage against the ranking"],
)
def test_the_model_cannot_settle_which_figure_is_meant(lookalikes, text):
    assert judge(lookalikes, text, Fixed(1.0)).verdict == "unverifiable"


def test_what_is_said_of_a_proved_figure_needs_a_passage(lookalikes):
    text = "Its 114 staff are represented by a union."
    assert judge(lookalikes, text, Fixed(0.0)).verdict == "unverifiable"
