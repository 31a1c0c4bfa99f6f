"""EDGAR's lists: of companies by ticker, and of each company's submissions."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from lazarus.corpus.edgar.client import Edgar, EdgarError
from lazarus.corpus.identity.gazetteer import Gazetteer, load_gazetteer, save_gazetteer
from lazarus.corpus.identity.names import usual_form
from lazarus.errors import NotFoundError
from lazarus.settings import Settings

_FILE_NAME = r"\w[\w.-]*"
#: A year of 52 or 53 weeks ends within this much of the day that EDGAR has on record.
_DRIFT = timedelta(days=14)


class _Reply(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Columns(_Reply):
    accession_number: list[Annotated[str, Field(pattern=r"^\d{10}-\d\d-\d{6}$")]]
    form: list[str]
    filing_date: list[date]
    #: "" where a form has none.
    report_date: list[date | Annotated[str, Field(max_length=0)]]
    primary_document: list[str]


class _Older(_Reply):
    name: str = Field(pattern=f"^{_FILE_NAME}$")
    filing_from: date
    filing_to: date


class _Filings(_Reply):
    recent: _Columns
    files: list[_Older] = []


class _Named(_Reply):
    name: str


class Registrant(_Named):
    cik: int
    former_names: list[_Named] = []
    #: The month and day, such as "0928".
    fiscal_year_end: str | None = None
    filings: _Filings


Reply = TypeVar("Reply", bound=_Reply)


@dataclass(frozen=True)
class Submission:
    accession: str
    form: str
    #: The end of its period, or the day of its event.
    day: date
    #: The form's own file. Old submissions have none apart from their exhibits.
    document: str | None


def refresh_gazetteer(edgar: Edgar, settings: Settings) -> Gazetteer:
    return save_gazetteer(settings, edgar.get("www", "files/company_tickers.json"), "The reply")


def find_registrant(edgar: Edgar, settings: Settings, ticker_or_cik: str) -> Registrant:
    if re.fullmatch(r"[0-9]{1,10}", ticker_or_cik):
        cik = int(ticker_or_cik)
    else:
        listing = load_gazetteer(settings).by_ticker(ticker_or_cik)
        listing = listing or refresh_gazetteer(edgar, settings).by_ticker(ticker_or_cik)
        if listing is None:
            raise NotFoundError(
                f"The SEC lists no ticker {ticker_or_cik!r}. For a delisted company, give its CIK."
            )
        cik = listing.cik
    return _get(edgar, f"CIK{cik:010}.json", Registrant)


def find_submissions(
    edgar: Edgar, registrant: Registrant, forms: Collection[str], years: range | None
) -> list[Submission]:
    """Those of the fiscal years or, with no years, the latest of each form. Newest first."""
    found: list[Submission] = []
    lacking = set(forms)
    for columns in _lists(edgar, registrant, years):
        for submission in _rows(columns):
            asked_as = lacking & _names(submission)
            if asked_as and (years is None or _years(submission, registrant).intersection(years)):
                found.append(submission)
                lacking -= set() if years else asked_as
        if not lacking:
            break
    return found


def not_found(
    found: Collection[Submission],
    registrant: Registrant,
    forms: Collection[str],
    years: range | None,
) -> Iterator[str]:
    """A sentence for each form that EDGAR lacks, which names each year that it lacks."""
    for form in forms:
        own = [submission for submission in found if form in _names(submission)]
        held = {year for submission in own for year in _years(submission, registrant)}
        missing = ", ".join(f"FY{year}" for year in years or () if year not in held)
        if missing or not own:
            yield f"EDGAR has no {form} of {registrant.name}{missing and f' for {missing}'}."


def _names(submission: Submission) -> set[str]:
    """Its own form, and the usual one that it stands in for, as a 10-K405 or 10-KT does."""
    return {submission.form, re.sub(r"(?<=10-[KQ])T", "", usual_form(submission.form))}


def _lists(edgar: Edgar, registrant: Registrant, years: range | None) -> Iterator[_Columns]:
    yield registrant.filings.recent
    for older in sorted(registrant.filings.files, key=lambda older: older.filing_to, reverse=True):
        # A fiscal year's reports are filed from the calendar year before it to the one after.
        if not years or (
            older.filing_to.year >= years[0] - 1 and older.filing_from.year <= years[-1] + 1
        ):
            yield _get(edgar, older.name, _Columns)


def _rows(columns: _Columns) -> Iterator[Submission]:
    rows = zip(*(values for _, values in columns), strict=False)
    for accession, form, filed, reported, document in sorted(
        rows, key=lambda r: r[2], reverse=True
    ):
        own = re.fullmatch(rf"{_FILE_NAME}\.(?:html?|txt|pdf)", document)
        yield Submission(accession, form, reported or filed, document if own else None)


def _years(submission: Submission, registrant: Registrant) -> set[int]:
    """What its fiscal year may be called. Only the filing tells for one that ends by March."""
    day = submission.day
    known = re.fullmatch(r"(0[1-9]|1[0-2])([0-3]\d)", registrant.fiscal_year_end or "")
    if usual_form(submission.form).startswith(("10-K", "20-F", "40-F")):
        year_end = day
    elif known:
        ends = (date(day.year + n, int(known[1]), 1) + timedelta(int(known[2]) - 1) for n in (0, 1))
        year_end = next(end for end in ends if end > day - _DRIFT)
    else:
        return {day.year}
    return {(year_end - _DRIFT).year, year_end.year - (year_end.month <= 3)}


def _get(edgar: Edgar, name: str, kind: type[Reply]) -> Reply:
    try:
        return kind.model_validate_json(edgar.get("data", f"submissions/{name}"))
    except ValidationError as error:
        raise EdgarError(f"EDGAR's {name} is not a list of submissions.") from error
