"""`lazarus check`."""

import sys
from pathlib import Path
from typing import Any, BinaryIO

import click

from lazarus.errors import InputError
from lazarus.service.cli import open_engine
from lazarus.service.cli._ingesting import showing_progress
from lazarus.service.cli._options import echo_lines, filter_options, json_option

#: 1 is an error, and 2 a mistake in the command.
_EXIT_STATUS = {"supported": 0, "unverifiable": 3, "contradicted": 4}
_PROGRESS_REPORTS = 20


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--out",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Write a page that shows the memo marked up, with its sources.",
)
@click.option("--allow-unsupported", is_flag=True, help="Fail only for a contradicted claim.")
@filter_options
@json_option
def command(
    file: BinaryIO, out: Path | None, allow_unsupported: bool, as_json: bool, **filters: Any
) -> None:
    """Check each claim of a memo (.md, .txt or .docx; - for standard input) against the filings.

    The exit status is 0 if all are proved, 3 if any is unsupported, and 4 if any is contradicted.
    """
    from lazarus.service.evidence import evidence_page
    from lazarus.service.memos.files import MAX_MEMO_BYTES, read_memo
    from lazarus.service.memos.report import memo_check, memo_lines
    from lazarus.values.search import Filters

    path = Path(getattr(file, "name", "-"))
    if out and not out.parent.is_dir():
        raise InputError(f"Cannot write {out}: there is no folder {out.parent}.")
    if out and out.exists() and path.exists() and out.samefile(path):
        raise InputError("--out would overwrite the memo.")
    text, engine = read_memo(path.name, file.read(MAX_MEMO_BYTES + 1)), open_engine()
    with showing_progress() as show:

        def progress(done: int, total: int) -> None:
            if done == total or not done % (total // _PROGRESS_REPORTS + 1):
                show("proving", done, total, path.name)

        verification = engine.verify(None, text, Filters(**filters), progress=progress)
    check = memo_check(text, verification)
    if as_json:
        click.echo(check.model_dump_json(indent=2))
    else:
        echo_lines(memo_lines(check))
    if out:
        _write(out, evidence_page(engine, check.id))
    is_allowed = allow_unsupported and check.verdict == "unverifiable"
    sys.exit(0 if is_allowed else _EXIT_STATUS[check.verdict])


def _write(out: Path, page: str) -> None:
    try:
        out.write_text(page, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}.") from error
