"""FinQA and TAT-QA excerpts, stored as filings so that they are read as any filing is."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from lazarus.corpus.readers.filing import read_filing
from lazarus.engine import Engine
from lazarus.eval.items import Item, ReportExcerpt
from lazarus.values.caller import DEFAULT_COLLECTION


def scratch_engine(engine: Engine, home: Path) -> Engine:
    """The same settings, models and skills, over a store of its own. The caller closes it."""
    return engine.variant(home=home, database_url=None, files_dir=None, audit_checkpoints=None)


@contextmanager
def stored_contexts(engine: Engine, items: Sequence[Item]) -> Iterator[tuple[Engine, list[Item]]]:
    """An engine over a temporary store of the contexts, and the items, each held to its own."""
    with (
        TemporaryDirectory(prefix="lazarus-eval-") as folder,
        closing(scratch_engine(engine, Path(folder))) as scratch,
    ):
        contexts = dict.fromkeys(item.context for item in items if item.context)
        hashes = {context: _store(scratch, context) for context in contexts}
        scoped = [
            item.model_copy(update={"sha256": hashes[item.context]}) if item.context else item
            for item in items
        ]
        yield scratch, scoped


def as_html(context: ReportExcerpt) -> str:
    def paragraphs(texts: Sequence[str]) -> str:
        return "".join(f"<p>{escape(text)}</p>\n" for text in texts)

    rows = "".join(
        f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>\n" for row in context.table
    )
    body = f"{paragraphs(context.before)}<table>\n{rows}</table>\n{paragraphs(context.after)}"
    return f'<!DOCTYPE html>\n<html><head><meta charset="utf-8"></head><body>\n{body}</body></html>'


def _store(engine: Engine, context: ReportExcerpt) -> str:
    # Not named by its id, which in FinQA gives away the company and year.
    path = engine.settings.home / "excerpt.html"
    content = as_html(context).encode()
    path.write_bytes(content)
    parsed = read_filing(path, engine.settings)
    return engine.store.add(path.name, content, parsed, DEFAULT_COLLECTION)
