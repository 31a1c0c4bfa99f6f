import pytest
from hypothesis import given
from hypothesis import strategies as st

from lazarus.judge.claims.clauses import split_clauses
from lazarus.judge.claims.grammar import without_figures
from lazarus.judge.claims.voice import company_pattern, in_first_person, in_voice_of


def clauses(sentence, before=""):
    return split_clauses(sentence, (0, len(sentence)), before=before)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Acme paused buybacks and does not plan to resume them.",
         ["Acme paused buybacks.", "Acme does not plan to resume them."]),
        ("In 2024, Acme, Inc. closed a plant, sold its fleet, and it hired a treasurer.",
         ["In 2024, Acme, Inc. closed a plant.", "Acme, Inc. sold its fleet.",
          "It hired a treasurer."]),
        ("Acme sells anvils; Zenith sells magnets.",
         ["Acme sells anvils.", "Zenith sells magnets."]),
        ("The treasurer is Ann Lee, who joined in May 2019.",
         ["The treasurer is Ann Lee.", "Ann Lee joined in May 2019."]),
        ("Despite a fire, the company opened a plant while cutting debt.",
         ["The company had a fire.", "The company opened a plant.",
          "The company is cutting debt."]),
        ("The mill will open in May, with a depot soon after.",
         ["The mill will open in May.", "The company expects a depot soon after."]),
        ("Acme's sales rose despite facing tariffs.",
         ["Acme's sales rose.", "Acme is facing tariffs."]),
        ("Acme closed a plant, resulting in layoffs.",
         ["Acme closed a plant.", "This is resulting in layoffs."]),
        ("Acme says that **demand** for anvils may fall.", ["Demand for anvils may fall."]),
        ("No. I think Acme plans to sell Rockets.", ["Acme plans to sell Rockets."]),
    ],
)  # fmt: skip
def test_each_clause_stands_alone(sentence, expected):
    assert [clause.text for clause in clauses(sentence)] == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Acme sells anvils, magnets and rockets.",
        "Acme cut sales, marketing and support.",
        "If the merger fails, Acme will repay the loan and it will close the plant.",
        "Acme leases a plant (it was built in Ohio, and it is idle).",
        "Acme reported net income attributable to stockholders.",
        "Acme has losses that were not offset by gains.",
        "Acme has long maturities, and a high weighted average cost of debt.",
    ],
)
def test_lists_conditions_asides_and_names_of_lines_are_not_cut(sentence):
    assert [clause.text for clause in clauses(sentence)] == [sentence]


def test_causes_and_offsets_are_clauses_without_the_figures_of_their_effect():
    sentence = "Sales fell 2% to $15 billion, mainly due to price, partly offset by volume."
    found = clauses(sentence)
    assert [(c.kind, c.role, c.text) for c in found[1:]] == [
        ("statement", "main cause", "Sales fell due to price."),
        ("statement", "offset", "This was offset by volume."),
    ]
    assert (found[0].kind, sentence[slice(*found[0].span)]) == (
        "figures",
        "Sales fell 2% to $15 billion",
    )


@pytest.mark.parametrize(
    "sentence",
    ["The decline was primarily due to price.", "Management attributes this mainly to price."],
)
def test_a_cause_of_this_explains_the_sentence_before(sentence):
    (clause,) = clauses(sentence, before="Gross margin fell to 40%.")
    assert (clause.role, clause.factor, clause.effect) == ("main cause", "price", "Gross margin")


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("## Liquidity and debt", "heading"),
        ("Subject: Acme in fiscal 2024", "heading"),
        ("Revenue by segment:", "heading"),
        ("The drivers were as follows:", "heading"),
        ("## Acme plans to sell Rockets", "statement"),
        ("Liquidity remains ample.", "opinion"),
        ("We would watch capital spending.", "opinion"),
        ("Earnings look steadier than last year.", "opinion"),
        ("Strong demand lifted sales.", "statement"),
        ("Acme appears to have sold its fleet.", "statement"),
        ("Margins look thin at 3%.", "figures"),
        ("This memo summarizes the latest results.", "method"),
        ("To find the margin, we divide profit by sales.", "method"),
        ("Free cash flow = operating cash flow − capital expenditures", "method"),
    ],
)
def test_headings_opinions_and_method_are_told_from_statements(sentence, kind):
    assert [clause.kind for clause in clauses(sentence)] == [kind]


def test_an_inference_is_an_opinion_and_what_it_is_drawn_from_is_not():
    found = clauses("Acme repaid its loan, suggesting confidence.")
    assert [clause.kind for clause in found] == ["statement", "opinion"]


def test_a_bare_name_after_a_question_is_its_answer():
    (clause,) = clauses("**Make & Believe LLP**", before="Who audits Acme?")
    assert (clause.kind, clause.context) == ("statement", "Who audits Acme?")
    assert clauses("Yes.") == ()


def test_figures_leave_with_the_words_that_lead_to_them():
    assert without_figures("Sales rose by 4% to $5 million on demand") == "Sales rose on demand"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Acme Corp. does not hedge its debt.", "We do not hedge our debt."),
        ("The company typically relies on Acme's plant.", "We typically rely on our plant."),
        ("Zenith sued Acme.", "Zenith sued us."),
        ("Acme Cloud grew.", "Acme Cloud grew."),
        ("Acme, L.P. has no debt.", "Acme, L.P. has no debt."),
    ],
)
def test_the_company_becomes_we(text, expected):
    assert in_first_person(text, company_pattern((), ["Acme, Inc."])) == expected


def test_the_company_keeps_the_name_that_a_passage_gives_it():
    company = company_pattern((), ["Acme"])
    assert in_voice_of("The Company has debt.", "Acme is in debt.", company) == (
        "The Company is in debt."
    )


_PIECES = ["Acme", "sold", "was", "it", "plants", "and", ",", ";", "due to", "which", "Despite",
           "offset by", "$5 million", "(", ")", "**", "leaving", "with", "No.", ":"]  # fmt: skip


@given(st.lists(st.sampled_from(_PIECES), max_size=14))
def test_spans_of_any_sentence_are_in_order_and_apart(pieces):
    sentence = " ".join(pieces).replace(" ,", ",").replace(" ;", ";")
    edges = [edge for clause in clauses(sentence) for edge in clause.span]
    assert [0, *edges, len(sentence)] == sorted([0, *edges, len(sentence)])


def test_an_item_under_a_lead_that_gives_causes_is_a_cause():
    (clause,) = clauses("- Lower prices", before="Rocket sales fell 7%, mainly due to:")
    assert (clause.role, clause.effect, clause.span) == ("main cause", "Rocket sales", (0, 14))
