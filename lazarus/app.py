"""Lazarus for Python programs."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from pydantic import ValidationError

from lazarus.engine import Engine
from lazarus.errors import InputError
from lazarus.settings import Settings
from lazarus.values.answer import Answer, Verification
from lazarus.values.caller import DEFAULT_COLLECTION, OWNER
from lazarus.values.changes import FilingDiff
from lazarus.values.search import Filters, Hit
from lazarus.values.statements import CompanyStatements

if TYPE_CHECKING:
    from lazarus.corpus.ingest.run import IngestReport
    from lazarus.service.batch.results import Batch
    from lazarus.service.memos.report import MemoCheck

StrPath = str | os.PathLike[str]
#: One or several. A year may be a number.
Texts = str | int | Iterable[str | int]


class Lazarus:
    """A data folder of filings, and questions about them. Threads may share one.

    Other keyword arguments are settings, and win over `LAZARUS_*` and `lazarus.toml`.
    `filters` takes any of `company`, `fiscal_year`, `form`, `sha256` and `collection`.
    """

    def __init__(self, home: StrPath | None = None, **settings: Any) -> None:
        self._engine = Engine(Settings.load(home=home and Path(home), **settings))

    def ingest(
        self,
        paths: StrPath | Iterable[StrPath],
        *,
        vectors: bool = True,
        collection: str = DEFAULT_COLLECTION,
    ) -> "IngestReport":
        """Read files or folders. A bad file costs only itself, and is named in the report."""
        given = [paths] if isinstance(paths, str | os.PathLike) else paths
        report = self._engine.ingest([*map(Path, given)], vectors=vectors, collection=collection)
        return (
            report.with_rereading(self._engine.reread()) if self._engine.settings.reread else report
        )

    def search(
        self, question: str, k: int = 10, *, filters: Mapping[str, Any] | None = None
    ) -> tuple[Hit, ...]:
        """At most `k` passages, best first."""
        return self._engine.search(question, k, _filters(filters)).results

    def ask(
        self,
        question: str,
        *,
        filters: Mapping[str, Any] | None = None,
        draft: str | None = None,
        follows: str | None = None,
    ) -> Answer:
        """Answer, or say why not. A `draft` is kept if it verifies, and repaired if not.

        `follows` is the id of the earlier answer that a follow-up leans on. That answer's filters
        carry over unless others are given.
        """
        return self._engine.ask(question, _filters(filters), draft, follows=follows)

    def verify(
        self,
        question: str | None = None,
        answer: str | None = None,
        *,
        filters: Mapping[str, Any] | None = None,
    ) -> Verification:
        """Check an answer from anywhere, or with no question any text, against the filings."""
        if answer is None:
            raise InputError("Give the text to check: verify(answer=...).")
        return self._engine.verify(question, answer, _filters(filters))

    def check(self, file: StrPath, *, filters: Mapping[str, Any] | None = None) -> "MemoCheck":
        """Check each claim of a memo: a .md, .txt or .docx file."""
        from lazarus.service.memos.files import MAX_MEMO_BYTES, read_memo
        from lazarus.service.memos.report import memo_check

        try:
            with Path(file).open("rb") as memo:
                text = read_memo(Path(file).name, memo.read(MAX_MEMO_BYTES + 1))
        except OSError as error:
            raise InputError(f"Cannot read {file}: {error.strerror}.") from error
        return memo_check(text, self._engine.verify(None, text, _filters(filters)))

    def batch(
        self,
        file: StrPath | None = None,
        *,
        questions: Texts = (),
        companies: Texts = (),
        metrics: Texts = (),
        periods: Texts = (),
        filters: Mapping[str, Any] | None = None,
        out: StrPath | None = None,
    ) -> "Batch":
        """Answer many questions, also saved as .csv or .xlsx to `out`.

        The three lists fill the blanks in the rows of `file` or, with no file, are crossed.
        """
        from lazarus.service.batch.links import link_to_stored_file
        from lazarus.service.batch.plans import make_plan
        from lazarus.service.batch.questions import Lists
        from lazarus.service.batch.running import run_batch
        from lazarus.service.batch.sheets import check_destination, save_sheet

        engine, path = self._engine, Path(file) if file else None
        if out:
            check_destination(Path(out), path)
        lists = Lists(*map(_texts, (companies, metrics, periods)))
        plan = make_plan(engine, OWNER, _texts(questions), lists, path, _filters(filters))
        batch = run_batch(engine, OWNER, plan)
        if out:
            save_sheet(batch, Path(out), link_to_stored_file(engine.corpus()))
        return batch

    def statements(
        self,
        company: str,
        first: int | None = None,
        last: int | None = None,
        *,
        quarterly: bool = False,
        out: StrPath | None = None,
    ) -> CompanyStatements:
        """The three statements from one fiscal year to another, also saved as .xlsx to `out`."""
        from lazarus.analyst.tables.statements.links import save_workbook

        book = self._engine.statements(company, first, last, quarterly=quarterly)
        if out:
            save_workbook(book, Path(out), self._engine.corpus())
        return book.result

    def diff(
        self, before: str, after: str, *, section: str | None = None, limit: int | None = None
    ) -> FilingDiff:
        """What changed between two filings, each named by hash, by file name or in words."""
        return self._engine.diff(before, after, section, limit)

    def close(self) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _texts(given: Texts) -> list[str]:
    return [str(given)] if isinstance(given, str | int) else [*map(str, given)]


def _filters(given: Mapping[str, Any] | None) -> Filters | None:
    try:
        return None if given is None else Filters.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"Bad filter {'.'.join(map(str, fault['loc']))}: {fault['msg']}") from None
