import pytest
from hypothesis import given
from hypothesis import strategies as st

from lazarus.text.sentences import sentence_spans, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Sales were $1.5 billion.", "Costs fell 3%.", "$40 million of that was freight."],
        ["Acme Inc. (“Acme”) sells to the U.S. Government.", "Mr. J. Smith leads it."],
        ["Most stores are in the U.S.", "The rest belong to Acme Corp.", "We lease them."],
        ["It adopted ASU No. 2016-02 on Jan. 1, 2019.", "See p. 4 of its 10-K.", "Sales rose."],
        ["It cut SG&A.", "Margins rose.", "iPhone sales did not."],
        ["He said “we will grow.”", "(It did not.)", "Why?", "Demand fell!"],
        ["1. Sales rose; Costs fell: Both helped.", "• Debt fell."],
    ],
)
def test_sentences_are_cut_where_a_reader_would_cut_them(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_line_break_ends_a_sentence():
    assert split_sentences(" Outlook \r\n\n  sales will rise") == ["Outlook", "sales will rise"]


def test_other_marks_end_a_sentence_when_asked_for():
    assert split_sentences("Sales rose; Costs fell", marks=".;") == ["Sales rose;", "Costs fell"]


def test_typed_sentences_need_no_capitals():
    text = "q1 vs. q2 sales? be brief"

    assert sentence_spans(text) == [(0, 25)]
    assert sentence_spans(text, capitals=False) == [(0, 16), (17, 25)]


@given(st.text(alphabet="aA1.?;) \n", max_size=40))
def test_the_spans_hold_all_of_the_text_but_its_space(text):
    sentences = split_sentences(text)

    assert all(sentence == sentence.strip() != "" for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())
