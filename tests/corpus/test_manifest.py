from datetime import date, datetime

import pytest
from openpyxl import Workbook

from lazarus.corpus.ingest.manifest import read_manifest, reconcile
from lazarus.errors import InputError
from lazarus.values.filing import Identity
from tests.support.data import DATA, needs_data

ACME = Identity(company="Acme, Inc.", form="10-K", period_end=date(2023, 12, 31), fiscal_year=2023)
HEADER = "file,company,form,period_end,fiscal_year\n"


@pytest.fixture
def entry(tmp_path):
    def entry(content, name="list.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_manifest(tmp_path / name).entry_for("acme.pdf", "f" * 64)

    return entry


@pytest.mark.parametrize(
    "content",
    [
        HEADER + 'acme.pdf,"Acme, Inc.",10-K,2023-12-31,2023',
        "\ufeffFile Name;Company;Form Type;Period Ended;FY\r\n"
        "ACME.PDF;Acme, Inc.;10k;31.12.2023;FY2023",
        "Filings\n\nyear\tfile\tcompany\tform\tperiod end\n\n2023.0\tC:\\in\\acme\tAcme,  Inc.\t"
        "Form 10-K\tDec 31, 2023\n\t\t\t\t\n",
        HEADER + f'{"F" * 64},"Acme, Inc.",10-K,45291,"2,023"',
    ],
    ids=["clean", "european", "typed", "by hash"],
)
def test_a_list_reads_the_same_however_it_was_saved(entry, content):
    assert entry(content) == ACME


def test_json_lines(entry):
    line = '{"doc_name": "acme", "doc_type": "Earnings", "doc_period": 2023, "aliases": ["A", "B"]}'

    found = entry(f"{line}\n\n", "list.jsonl")

    assert found == Identity(form="earnings release", fiscal_year=2023, aliases=("A", "B"))


def test_a_workbook(tmp_path):
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    sheet.append(HEADER.strip().split(","))
    sheet.append(["acme.pdf", "Acme, Inc.", "10-K", datetime(2023, 12, 31), 2023])
    book.save(tmp_path / "list.xlsx")

    assert read_manifest(tmp_path / "list.xlsx").entry_for("acme.pdf", "") == ACME


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEADER + "acme,Acme,10-K,01/02/2023,2023", "Line 2 .* write it as YYYY-MM-DD"),
        (HEADER + "acme,Acme,10-K,December 2023,2023", "Line 2 .* write it as YYYY-MM-DD"),
        (HEADER + "acme,Acme,10-K,,soon", "fiscal_year is 'soon', which is not a year"),
        (HEADER + "acme,Acme, Inc.,10-K,2023-12-31,2023", "Line 2 .* more cells than the header"),
        (HEADER + ",Acme,10-K,,", "Line 2 .* names no file"),
        ("company,year\nAcme,2023", "no header row with `file`"),
        ((HEADER + "acme,Société").encode("cp1252"), r"not UTF-8 text \(line 2\)"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line(entry, content, cause):
    with pytest.raises(InputError, match=cause):
        entry(content)


def test_two_rows_for_one_file_are_believed_only_where_they_agree(entry):
    found = entry("file,company,year\nacme,Acme,2022\nacme.pdf,Acme,2023")

    assert found == Identity(company="Acme")


def test_another_name_for_the_company_is_kept_as_an_alias_and_warned_of():
    identity, warnings = reconcile(ACME, Identity(company="Bolt"), force=False)

    assert (identity.company, identity.aliases, len(warnings)) == ("Acme, Inc.", ("Bolt",), 1)


def test_another_spelling_of_the_company_is_no_disagreement():
    assert reconcile(ACME, Identity(company="ACME"), force=True) == (ACME, [])


@needs_data
def test_financebenchs_document_list():
    manifest = read_manifest(DATA / "financebench" / "financebench_document_information.jsonl")

    found = manifest.entry_for("BLOCK_2020_10K.pdf", "")

    assert found == Identity(company="Block", form="10-K", fiscal_year=2020)


def test_folders_tell_files_of_one_name_apart(tmp_path):
    (tmp_path / "list.csv").write_text("file,year\n2022/annual.txt,2022\n.\\2023\\annual.txt,2023")
    manifest = read_manifest(tmp_path / "list.csv")

    found = [manifest.entry_for(tmp_path / f"{year}/annual.txt", "") for year in (2022, 2023, 2024)]

    assert found == [Identity(fiscal_year=2022), Identity(fiscal_year=2023), None]


def test_a_row_is_not_taken_for_a_namesake_of_its_own_file(tmp_path):
    (tmp_path / "2022").mkdir()
    (tmp_path / "2022" / "annual.txt").touch()
    (tmp_path / "list.csv").write_text("file,year\n2022/annual.txt,2022")

    assert read_manifest(tmp_path / "list.csv").entry_for(tmp_path / "2023/annual.txt", "") is None
