"""A store of a few small filings, with no neural model."""

from contextlib import contextmanager

from lazarus.engine import Engine
from lazarus.settings import Settings


@contextmanager
def engine_with(folder, **settings):
    """An engine that has read every file in the folder."""
    paths = sorted(path for path in folder.iterdir() if path.is_file())
    engine = Engine(Settings.load(home=folder / "home", dense=False, rerank=False, **settings))
    try:
        engine.ingest(paths, vectors=False)
        yield engine
    finally:
        engine.close()
