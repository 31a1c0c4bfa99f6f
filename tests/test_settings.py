from pathlib import Path

import pytest

from lazarus.errors import InputError
from lazarus.settings import Settings


def test_arguments_win_over_the_environment_and_that_over_the_file(tmp_path, monkeypatch):
    (tmp_path / "lazarus.toml").write_text("retries = 1\nks = [5]\nsegments = false\n")
    monkeypatch.setenv("LAZARUS_KS", "[7, 8]")
    monkeypatch.setenv("LAZARUS_RETRIES", "4")
    settings = Settings.load(home=tmp_path, retries=3)
    assert (settings.retries, settings.ks, settings.segments) == (3, (7, 8), False)


def test_a_misspelt_name_in_the_file_is_an_error(tmp_path):
    (tmp_path / "lazarus.toml").write_text("retrys = 1\n")
    with pytest.raises(InputError, match="retrys"):
        Settings.load(home=tmp_path)


def test_a_value_that_cannot_be_read_is_an_error_that_names_it(tmp_path, monkeypatch):
    monkeypatch.setenv("LAZARUS_KS", "10;20")
    with pytest.raises(InputError, match="ks"):
        Settings.load(home=tmp_path)


def test_a_bad_secret_is_not_repeated_in_the_error(tmp_path):
    with pytest.raises(InputError, match="audit_key") as raised:
        Settings.load(home=tmp_path, audit_key="hunter2")
    assert "hunter2" not in str(raised.value)


def test_the_paper_profile_yields_to_what_is_set_explicitly(tmp_path):
    settings = Settings.load(home=tmp_path, profile="paper", chunk_tokens=300)
    assert (settings.parser, settings.chunk_tokens) == ("pypdf", 300)


def test_only_what_can_change_an_answer_changes_the_hash(settings):
    assert settings.changed(retries=0).hash != settings.hash
    assert settings.changed(max_file_mb=1, llm_api_key="secret").hash == settings.hash


def test_the_manual_lists_every_setting():
    manual = (Path(__file__).parents[1] / "docs" / "settings.md").read_text()
    assert [name for name in Settings.model_fields if f"| `{name}` |" not in manual] == []
