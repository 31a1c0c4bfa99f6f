"""A program written against a release keeps working: the surface may grow, and nothing else."""

import json

import click
import pytest
from pydantic import create_model

from tests.promises import surface
from tests.promises.surface import breaks, read_surface


def test_all_that_a_release_offered_is_still_offered(release, tmp_path):
    released = json.loads((release / "surface.json").read_text(encoding="utf-8"))

    assert list(breaks(released, read_surface(tmp_path))) == []


@pytest.mark.parametrize(
    ("changed", "broken"),
    [
        (lambda question, k=1, more=None: None, []),
        (lambda question=None, k=1: None, []),
        (lambda question: None, ["k: gone"]),
        (lambda text, k=1: None, ["question: gone", "text: now required"]),
        (lambda question, k: None, ["k: now required"]),
        (lambda question, k=1, *, more: None, ["more: now required"]),
        (lambda question, more=None, k=1: None, ["k > at position 1: gone"]),
    ],
)
def test_a_signature_may_only_gain_optional_parameters(changed, broken):
    released = surface._parameters(lambda question, k=1: None)

    assert list(breaks(released, surface._parameters(changed))) == broken


@pytest.mark.parametrize(
    ("parameters", "broken"),
    [
        ([click.Option(["--k", "-k"]), click.Argument(["file"], required=False)], []),
        ([click.Option(["--top"])], ["ask > --k: gone"]),
        ([click.Option(["--k"], required=True)], ["ask > --k: now required"]),
        ([click.Option(["--k"]), click.Argument(["file"])], ["ask > with 0 arguments: gone"]),
    ],
)
def test_a_command_may_only_gain_optional_flags_and_arguments(parameters, broken):
    def command(parameters):
        return dict(surface._commands(click.Command("ask", params=parameters), "ask"))

    assert list(breaks(command([click.Option(["--k"])]), command(parameters))) == broken


@pytest.mark.parametrize(
    ("fields", "given", "broken"),
    [
        ({"year": (int | None, None), "form": (str, "")}, True, []),
        ({"year": (int, 0), "form": (str, ...)}, True, ["filters > form: now required"]),
        ({"year": (int, 0), "form": (str, ...)}, False, []),
        ({"year": (str, "")}, False, ["filters > year > (integer): gone"]),
        ({"fiscal_year": (int, 0)}, False, ["filters > year: gone"]),
    ],
)
def test_a_body_keeps_its_nested_fields_and_their_types(fields, given, broken):
    def body(fields):
        schema = create_model("Body", filters=create_model("Inner", **fields)).model_json_schema()
        return surface._shape(schema, schema, given=given)

    assert list(breaks(body({"year": (int, 0)}), body(fields))) == broken
