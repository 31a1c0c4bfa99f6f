"""One company's filings, from EDGAR into a folder that can be ingested."""

import json
import re
from collections.abc import Collection, Container
from dataclasses import dataclass, field
from pathlib import Path

from lazarus.corpus.edgar.client import EdgarClosedError, EdgarError, open_edgar
from lazarus.corpus.edgar.index import Registrant, Submission, find_registrant, find_submissions
from lazarus.corpus.ingest.report import Failure, Progress
from lazarus.errors import LimitError, NotFoundError
from lazarus.settings import Settings


@dataclass
class Download:
    #: Gives the files their company's CIK and other names.
    manifest: Path
    files: list[Path] = field(default_factory=list)
    #: The names of those that were not downloaded again.
    held: list[str] = field(default_factory=list)
    failed: list[Failure] = field(default_factory=list)


def download(
    settings: Settings,
    folder: Path,
    ticker_or_cik: str,
    forms: Collection[str],
    years: range | None,
    *,
    exhibits: bool,
    held: Container[str],
    progress: Progress,
) -> Download:
    """What was downloaded before a failure is kept. Files whose names are `held` are skipped."""
    result = Download(folder / "manifest.jsonl")
    with open_edgar(settings) as edgar:
        registrant = find_registrant(edgar, settings, ticker_or_cik)
        wanted = find_submissions(edgar, registrant, forms, years)
        if not wanted:
            when = " for those years" if years else ""
            raise NotFoundError(f"EDGAR has no {' or '.join(forms)} of {registrant.name}{when}.")
        closed = None
        for done, submission in enumerate(wanted, 1):
            name, path = _place(registrant.cik, submission, exhibits)
            if name in held:
                result.held.append(name)
            elif closed:
                result.failed.append(Failure(name=name, reason=str(closed)))
            else:
                try:
                    (folder / name).write_bytes(edgar.get("www", path))
                    result.files.append(folder / name)
                except (EdgarError, LimitError) as error:
                    closed = error if isinstance(error, EdgarClosedError) else None
                    result.failed.append(Failure(name=name, reason=str(error)))
            progress("fetching", done, len(wanted), name)
    result.manifest.write_text(_manifest(result.files, registrant), encoding="utf-8")
    return result


def _place(cik: int, submission: Submission, exhibits: bool) -> tuple[str, str]:
    """Its name here, and its path on EDGAR. The news in an 8-K or a 6-K is in its exhibits."""
    accession, document = submission.accession, submission.document
    if exhibits or document is None or submission.form.startswith(("8-K", "6-K")):
        document = f"{accession}.txt"
    form = re.sub(r"[^\w-]", "", submission.form)
    name = f"{form}_{submission.day}_{accession}{Path(document).suffix}"
    return name, f"Archives/edgar/data/{cik}/{accession.replace('-', '')}/{document}"


def _manifest(files: list[Path], registrant: Registrant) -> str:
    names = [named.name for named in (registrant, *registrant.former_names)]
    entries = ({"file": file.name, "cik": registrant.cik, "aliases": names} for file in files)
    return "\n".join(map(json.dumps, entries))
