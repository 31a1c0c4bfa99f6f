"""With no entailment model on disk, the language model reads the passages."""

from contextlib import closing

import pytest

from tests.support.endpoint import api_error, scripted

PARAPHRASE = "Nonesuch gets all of its ripstop nylon from two suppliers."


def verify(engine, tmp_path, server, text):
    with closing(engine.variant(**server.settings, models_dir=tmp_path)) as variant:
        return variant.verify(None, text)


@pytest.mark.parametrize(("entailed", "verdict"), [(True, "supported"), (False, "unverifiable")])
def test_it_is_shown_one_clause_and_one_passage(engine, tmp_path, entailed, verdict):
    with scripted({"entailed": entailed}) as server:
        assert verify(engine, tmp_path, server, PARAPHRASE).verdict == verdict
    assert server.requests[0].data == {
        "passage": "We buy all of our ripstop nylon from two suppliers.",
        "statement": "We get all of our ripstop nylon from two suppliers.",
    }


def test_it_is_never_asked_about_a_figure(engine, tmp_path):
    with scripted({"entailed": True}) as server:
        found = verify(engine, tmp_path, server, "Nonesuch had 4,650 employees in 2024.")
    assert (found.verdict != "supported", server.requests) == (True, [])


def test_a_failure_proves_nothing_is_noted_and_is_not_repeated(engine, tmp_path):
    with scripted(api_error(401, "Bad key")) as server:
        found = verify(engine, tmp_path, server, f"{PARAPHRASE} {PARAPHRASE}")
    assert (found.verdict, len(server.requests)) == ("unverifiable", 1)
    assert "could not read the passages" in found.notes[0]
