"""Whatever is typed gets an answer or a reason, and never an exception."""

from hypothesis import given, settings
from hypothesis import strategies as st

_WORDS = """Acme|Acme's|Nonesuch|2024|2023|2022-2024|Q2 2025|FY22|year to date|revenue|net income
|cash|gross margin|capex|total|average|growth|CAGR|change|share of|as a percent of|margin|ratio
|plus|less|divided by|times|over|per|and|or|vs|than|which|why|did|was|is|where|if|with|being|call
|define|=|using|segment|region|highest|fastest|lower|every year|each of|fall|positive|cover
|excluding|including|all|Anvils|Europe|three|365|0|5%|(|)|,|.|?|:|-|due in
|three-year|opening|profitable|consistent|TTM"""
WORDS = [word.strip() for word in _WORDS.split("|")]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=12), st.sampled_from(["", "2024"]))
def test_a_jumble_of_the_grammars_words_is_solved_or_refused(two_companies, words, year):
    question = " ".join([*words, "Acme", year])
    outcome = two_companies.wiring.analyst().solve(question, two_companies.corpus())
    assert outcome is None or outcome.proposal.abstention or outcome.proposal.value
