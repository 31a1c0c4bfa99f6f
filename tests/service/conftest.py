import shutil
from pathlib import Path

import pytest

import lazarus
from lazarus.engine import Engine
from lazarus.settings import Settings
from tests.support.service import acme_filing, client_for


@pytest.fixture(scope="session")
def client(engine):
    return client_for(engine)


@pytest.fixture(scope="session")
def two_collections(tmp_path_factory):
    """A data folder, never asked anything: the sample in `default`, and Acme in `deals`."""
    folder = tmp_path_factory.mktemp("collections")
    engine = Engine(Settings.load(home=folder / "home"))
    engine.ingest([Path(lazarus.__file__).with_name("sample")], vectors=False)
    engine.ingest([acme_filing(folder / "acme.pdf")], collection="deals", vectors=False)
    engine.close()
    return folder / "home"


@pytest.fixture
def firm(two_collections, tmp_path):
    """An engine on its own copy of that folder."""
    home = shutil.copytree(two_collections, tmp_path / "firm")
    engine = Engine(Settings.load(home=home, dense=False, rerank=False))
    yield engine
    engine.close()
