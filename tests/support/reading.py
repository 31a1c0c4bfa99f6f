"""Reading one file in this process, and running commands on a data folder."""

from click.testing import CliRunner

from lazarus.corpus.ingest.manifest import read_manifest
from lazarus.corpus.readers.filing import read_filing
from lazarus.service.cli import main
from lazarus.settings.ingest import IngestSettings


def read(path, content=None, **settings):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_filing(path, IngestSettings(**settings))


def manifest_from(path, text):
    path.write_text(text, encoding="utf-8")
    return read_manifest(path)


def cells(parsed, label):
    return [cell for table in parsed.tables for cell in table.cells if cell.label == label]


def lazarus(home, *arguments, **settings):
    settings = {"home": home, "dense": False, "rerank": False} | settings
    environment = {f"LAZARUS_{name.upper()}": str(value) for name, value in settings.items()}
    environment["NO_PROXY"] = "127.0.0.1"
    return CliRunner(env=environment).invoke(main, [*map(str, arguments)], catch_exceptions=False)
