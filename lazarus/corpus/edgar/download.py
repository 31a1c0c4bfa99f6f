"""One company's filings, from EDGAR into a folder that can be ingested."""

import json
import re
from collections.abc import Collection, Container
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from typing import NamedTuple

from lazarus.corpus.edgar.client import Edgar, EdgarClosedError, EdgarError, open_edgar
from lazarus.corpus.edgar.index import (
    Registrant,
    Submission,
    find_registrant,
    find_submissions,
    not_found,
)
from lazarus.corpus.ingest.report import Failure, Progress
from lazarus.corpus.readers.shortfalls import CITES_AN_EXHIBIT
from lazarus.errors import LimitError, NotFoundError
from lazarus.settings import Settings

#: The news in an 8-K or a 6-K is in its exhibits, and so are the statements of a 40-F.
_IN_EXHIBITS = ("8-K", "6-K", "40-F")
_TAG = re.compile(r"<[^<>]*>")
_OPINION = re.compile(r"(?i)we have audited the accompanying [^.]{,60}(?:balance|statement)")


class _Place(NamedTuple):
    #: Here, and on EDGAR.
    name: str
    path: str


@dataclass
class Download:
    #: Gives the files their company's CIK and other names.
    manifest: Path
    files: list[Path] = field(default_factory=list)
    #: The names of those that were not downloaded again.
    held: list[str] = field(default_factory=list)
    failed: list[Failure] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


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
        result.warnings += not_found(wanted, registrant, forms, years)
        if not wanted:
            raise NotFoundError(" ".join(result.warnings))
        closed = None
        for done, submission in enumerate(wanted, 1):
            places = _places(registrant.cik, submission, exhibits)
            name = places[0].name
            if kept := [place.name for place in places if place.name in held]:
                result.held.append(kept[-1])
            elif closed:
                result.failed.append(Failure(name=name, reason=str(closed)))
            else:
                closed = _fetch(edgar, places, folder, result)
            progress("fetching", done, len(wanted), name)
    result.manifest.write_text(_manifest(result.files, registrant), encoding="utf-8")
    return result


def _places(cik: int, submission: Submission, exhibits: bool) -> list[_Place]:
    """The form's own file, unless its exhibits are wanted too; then the complete submission."""
    accession, form = submission.accession, re.sub(r"[^\w-]", "", submission.form)
    documents = [f"{accession}.txt"]
    if submission.document and not exhibits and not submission.form.startswith(_IN_EXHIBITS):
        documents.insert(0, submission.document)
    return [
        _Place(
            f"{form}_{submission.day}_{accession}{Path(document).suffix}",
            f"Archives/edgar/data/{cik}/{accession.replace('-', '')}/{document}",
        )
        for document in documents
    ]


def _fetch(
    edgar: Edgar, places: list[_Place], folder: Path, result: Download
) -> EdgarClosedError | None:
    """Download the first place that has the statements. Gives the error if EDGAR blocks us."""
    got, closed = None, None
    for place in places:
        try:
            got = place.name, edgar.get("www", place.path)
        except (EdgarError, LimitError) as error:
            closed = error if isinstance(error, EdgarClosedError) else None
            result.failed.append(Failure(name=place.name, reason=str(error)))
            break
        if not (place.name.startswith(("10-K", "10K", "20-F")) and _leaves_statements_out(got[1])):
            break
    if got:
        (folder / got[0]).write_bytes(got[1])
        result.files.append(folder / got[0])
    return closed


def _leaves_statements_out(content: bytes) -> bool:
    """Whether an annual report cites an exhibit for them, and has no auditor's opinion on them."""
    text = " ".join(unescape(_TAG.sub(" ", content.decode("latin-1"))).split())
    return bool(CITES_AN_EXHIBIT.search(text)) and not _OPINION.search(text)


def _manifest(files: list[Path], registrant: Registrant) -> str:
    names = [named.name for named in (registrant, *registrant.former_names)]
    entries = ({"file": file.name, "cik": registrant.cik, "aliases": names} for file in files)
    return "\n".join(map(json.dumps, entries))
