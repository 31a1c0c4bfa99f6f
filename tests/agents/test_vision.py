import pytest

from tests.support.endpoint import scripted
from tests.support.filings import write_filing
from tests.support.replies import with_model

QUESTION = "How many anvils did Acme Anvil ship in 2023?"


@pytest.fixture
def charted(own_engine, tmp_path):
    pages = [["The chart below shows the anvils that we shipped in 2023."]]
    own_engine.ingest([write_filing(tmp_path / "acme.pdf", pages)], vectors=False)
    return own_engine


def images_in(request):
    content = request.body["messages"][1]["content"]
    return [] if isinstance(content, str) else [p for p in content if p["type"] == "image_url"]


def test_a_figure_that_is_read_from_a_chart_alone_stays_unverified(charted):
    with scripted({"answer": "Acme Anvil shipped 4,200 anvils in 2023."}) as server:
        answer = with_model(charted, server, vision=True, retries=0).ask(QUESTION)
    assert images_in(server.requests[0])[0]["image_url"]["url"].startswith("data:image/")
    assert answer.status == "unverified"


def test_no_image_is_sent_unless_vision_is_set(charted):
    with scripted({"answer": "Some."}) as server:
        with_model(charted, server, retries=0).ask(QUESTION)
    assert images_in(server.requests[0]) == []
