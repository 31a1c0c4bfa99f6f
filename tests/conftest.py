import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from lazarus.settings import Settings

SAMPLE = Path(__file__).parents[1] / "lazarus" / "sample"
_NO_MODELS = {"dense": False, "rerank": False}

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60
)
hypothesis_settings.load_profile("seeded")

# The developer's own settings must not reach a test. LAZARUS_TEST_* are the tests' own.
for name in list(os.environ):
    if name.startswith(("LAZARUS_", "OPENAI_")) and not name.startswith("LAZARUS_TEST_"):
        del os.environ[name]


@pytest.fixture
def settings(tmp_path):
    return Settings.load(home=tmp_path / "home")


@pytest.fixture(scope="session")
def engine(tmp_path_factory):
    """The sample filings with no neural model. Tests share it, so none may change its corpus."""
    from lazarus.engine import Engine

    engine = Engine(Settings.load(home=tmp_path_factory.mktemp("sample"), **_NO_MODELS))
    engine.ingest([SAMPLE], vectors=False)
    yield engine
    engine.close()


@pytest.fixture
def own_engine(engine, tmp_path):
    """A copy of `engine` that a test may change."""
    from lazarus.engine import Engine

    home = shutil.copytree(engine.settings.home, tmp_path / "own")
    copy = Engine(Settings.load(home=home, **_NO_MODELS))
    yield copy
    copy.close()


@pytest.fixture(scope="session")
def two_companies(engine, tmp_path_factory):
    """The sample, and Acme Anvil Corp. Tests share it too."""
    from lazarus.engine import Engine
    from tests.support.acme import write_acme

    folder = tmp_path_factory.mktemp("two")
    home = shutil.copytree(engine.settings.home, folder / "home")
    both = Engine(Settings.load(home=home, **_NO_MODELS))
    both.ingest(write_acme(folder), vectors=False)
    yield both
    both.close()


@pytest.fixture(scope="session")
def bolt(tmp_path_factory):
    """Bolt Works Inc alone, over three filings. Tests share it too."""
    from lazarus.engine import Engine
    from tests.support.bolt import write_bolt

    folder = tmp_path_factory.mktemp("bolt")
    engine = Engine(Settings.load(home=folder / "home", **_NO_MODELS))
    engine.ingest(write_bolt(folder), vectors=False)
    yield engine
    engine.close()


@pytest.fixture(scope="session")
def outlooks(tmp_path_factory):
    """Three filings of Acme Anvil Corp with guidance that moves. Tests share it too."""
    from tests.support.outlooks import write_outlooks
    from tests.support.small_store import engine_with

    folder = tmp_path_factory.mktemp("outlooks")
    write_outlooks(folder)
    with engine_with(folder) as engine:
        yield engine
