from click.testing import CliRunner

from lazarus import Lazarus
from lazarus.service.cli import main
from tests.support.service import client_for, problem

PAIR = {"before": "Acme 2022 10-K", "after": "Acme 2023 10-K"}


def test_the_command_marks_words_and_cites_both_pages(outlooks):
    home = {"LAZARUS_HOME": str(outlooks.settings.home)}
    result = CliRunner().invoke(main, ["diff", *PAIR.values(), "--section", "1A"], env=home)
    assert "- page 2: We buy most of our steel from [-two mills-]," in result.output
    assert "+ page 2: We buy most of our steel from {+a single mill+}," in result.output


def test_http_and_python_give_the_same_changes(outlooks):
    reply = client_for(outlooks).get("/v1/diff", query_string=PAIR).json
    with Lazarus(outlooks.settings.home) as app:
        assert app.diff(*PAIR.values()).model_dump(mode="json")["changes"] == reply["changes"]
    assert reply["changes"][0]["kind"] == "added"


def test_a_filing_that_is_not_stored_is_not_found(outlooks):
    problem(client_for(outlooks).get("/v1/diff", query_string=PAIR | {"before": "zzz"}), 404)
