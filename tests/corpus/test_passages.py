from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lazarus.corpus.structure.outline import outline
from lazarus.corpus.structure.passages import cut_fixed, cut_structured
from lazarus.corpus.structure.tokens import FRAME, TokenCounter
from lazarus.values.filing import Page
from tests.support.filings import Heading, statement, write_filing
from tests.support.reading import read

RISKS = [
    f"{topic} could harm our business, because our customers depend on timely deliveries."
    for topic in ("A shortage of iron", "A strike at a port", "A storm at sea", "A fire at a mill")
]
_WORDS = st.sampled_from(
    [
        "anvil",
        "Sales",
        "rose.",
        "1,234.56",
        "$",
        "  ",
        "\n",
        "\n\n",
        "Item 2. Properties",
        "x" * 300,
    ]
)


def size(passage):
    return TokenCounter().count(f"{passage.heading} {passage.text}") + FRAME


@pytest.fixture(scope="module")
def passages(tmp_path_factory):
    rows = []
    for region in ("North", "South", "East", "West"):
        rows += [[f"{region} region:"], *([f" Depot {n}", 1234 + n, 5678] for n in range(9))]
    pages = [
        [Heading("Item 1A. Risk Factors"), Heading("Supply"), *RISKS],
        [Heading("Item 2. Properties"), *statement("Sales by Depot", (2023, 2022), rows)],
    ]
    path = write_filing(tmp_path_factory.mktemp("passages") / "f.pdf", pages)
    return read(path, chunk_tokens=128).passages


def test_prose_has_its_page_and_heading_and_is_cut_between_sentences(passages):
    prose = [found for found in passages if (found.page, found.kind) == (2, "narrative")]

    assert {found.heading.partition(" > ")[0] for found in prose} == {"Item 1A. Risk Factors"}
    assert all(any(risk in found.text for found in prose) for risk in RISKS)


def test_every_part_of_a_table_keeps_its_title_scale_and_headings(passages):
    parts = [found for found in passages if (found.page, found.kind) == (3, "table")]

    assert len(parts) > 3
    for part in parts:
        assert part.heading == "Item 2. Properties > Sales by Depot"
        assert "In millions" in part.text and "2023  2022" in part.text
        assert not part.text.endswith("region:")
    assert sum(part.text.count("5,678") for part in parts) == 36


def test_a_summary_is_sentences_from_the_page_that_it_cites(passages):
    (summary,) = (found for found in passages if found.kind == "summary")

    assert (summary.page, summary.heading) == (2, "Item 1A. Risk Factors")
    assert set(summary.text.split("\n")) <= set(RISKS)


@given(st.lists(_WORDS, max_size=300), st.sampled_from([64, 256]))
def test_passages_fit_and_lose_no_word(words, limit):
    pages = [Page(1, " ".join(["Opening words", *words, "closing words"]))]

    cut = cut_structured(outline(pages, "10-K"), [], limit)

    kept = Counter(word for passage in cut for word in passage.text.split())
    assert all(size(passage) <= limit + 1e-6 for passage in cut)
    assert all(kept[word] >= words.count(word) for word in ("anvil", "Sales", "rose."))


def test_fixed_windows_overlap_and_stay_on_their_page():
    pages = [Page(1, " ".join(f"w{n}" for n in range(99))), Page(2, "last")]

    first, second, *_, last = cut_fixed(pages, 64, 10)

    assert first.text.split()[-5:] == second.text.split()[:5]
    assert size(first) <= 64
    assert (last.page, last.text) == (2, "last")


def test_the_paper_profile_changes_the_passages_and_nothing_else(tmp_path):
    path = write_filing(tmp_path / "f.pdf", [statement("Sales", (2023,), [["Anvils", 5]])])

    usual, paper = read(path), read(path, parser="pypdf", chunker="fixed")

    assert (paper.pages, paper.tables) == (usual.pages, usual.tables)
    assert {(found.kind, found.heading) for found in paper.passages} == {("narrative", "")}
