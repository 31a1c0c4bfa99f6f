import os
import shutil
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from pypdf import PdfWriter
from pypdf.generic import NameObject, StreamObject

from lazarus.corpus.ingest.run import ingest
from lazarus.errors import InputError
from lazarus.logs.trail import AuditTrail
from lazarus.store.store import Store
from tests.support.edgar import income_statement, inline_filing
from tests.support.filings import statement, write_filing, write_pdf
from tests.support.reading import lazarus

LACKING = "no balance sheet or cash flow statement was found in it"
INCOME = statement(
    "Consolidated Statements of Income",
    (2023, 2022),
    [["Net sales", 1200, 1000], ["Cost of sales", 900, 800], ["Net income", 300, 200]],
)


@pytest.fixture
def store(settings):
    store = Store(settings)
    yield store
    store.close()


@pytest.fixture
def run(store, settings):
    def run(*paths, settings=settings, **options):
        return ingest(paths, store, AuditTrail(store.database, settings), settings, **options)

    return run


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


@pytest.fixture
def filing(folder):
    return write_filing(folder / "acme.pdf", [INCOME])


def encrypted(source, path, password, algorithm="AES-256"):
    writer = PdfWriter(clone_from=source)
    writer.encrypt(password, "owner", algorithm=algorithm)
    writer.write(path)


def names(files):
    return [file.name for file in files]


def test_each_bad_file_costs_only_itself_and_is_named_with_its_cause(filing, folder, tmp_path):
    (folder / "cut.pdf").write_bytes(filing.read_bytes()[:1500])
    (folder / "empty.pdf").touch()
    (folder / "denied.pdf").write_text("<html><body>Access denied</body></html>")
    (folder / "model.xlsx").write_bytes(b"PK\x03\x04")
    (folder / "huge.txt").write_bytes(b"a" * (2**20 + 1))
    (folder / ".DS_Store").write_text("litter")
    encrypted(filing, folder / "locked.pdf", "secret")
    write_pdf(folder / "long.pdf", [["A page."]] * 4)
    write_pdf(folder / "blank.pdf", [[]])
    causes = {
        "blank.pdf": "no text",
        "cut.pdf": "cut short",
        "denied.pdf": "a web page, not a PDF",
        "empty.pdf": "empty",
        "gone.pdf": "no such file",
        "huge.txt": "the limit is 1 MB",
        "locked.pdf": "password",
        "long.pdf": "the limit is 3",
        "model.xlsx": "not in a filing format",
    }

    result = lazarus(
        tmp_path / "home", "ingest", folder, tmp_path / "gone.pdf", max_file_mb=1, max_pages=3
    )

    added, lacking, *failed, total = result.stdout.splitlines()
    assert result.exit_code == 1
    assert added == "added      acme.pdf: Acme Anvil Corp FY2023 10-K"
    assert lacking == f"warning    acme.pdf: {LACKING}"
    for line, (name, cause) in zip(failed, causes.items(), strict=True):
        assert line.startswith(f"failed     {name}: ") and cause in line.partition(": ")[2]
    assert total == "Added 1, duplicates 0, failed 9."
    assert "reading 5/5" in result.stderr


def test_pdfs_encrypted_with_an_empty_password_are_ordinary(run, store, filing, folder):
    for algorithm in ("RC4-128", "AES-128", "AES-256"):
        encrypted(filing, folder / f"{algorithm}.pdf", "", algorithm)

    report = run(folder)

    assert (len(report.added), report.failed) == (4, ())
    assert {store.view().statements(s)[0].cells[0].amount for s in report.sha256s} == {
        1_200_000_000
    }


def test_a_pdf_that_hangs_the_parser_is_given_up(run, store, settings, folder):
    """A small file, whose one page unpacks to a hundred million operators."""
    writer = PdfWriter()
    page = writer.add_blank_page(612, 792)
    content = StreamObject()
    content[NameObject("/Filter")] = NameObject("/FlateDecode")
    content._data = zlib.compress(b"q Q " * 50_000_000, 1)
    page[NameObject("/Contents")] = writer._add_object(content)
    writer.write(folder / "hang.pdf")

    (failure,) = run(folder, settings=settings.changed(parse_timeout=1)).failed

    assert failure.reason == "reading it took more than the limit of 1 seconds"
    assert store.view().filings == ()


def test_what_is_stored_is_skipped_under_any_name_and_joins_other_collections(
    run, store, settings, filing, folder
):
    shutil.copy(filing, folder / "copy.pdf")
    first = run(folder)
    # Reading anything in this time would fail.
    hurried = settings.changed(parse_timeout=0.001)

    again = run(folder, settings=hurried)
    shared = run(filing, collection="audit")

    assert (names(first.added), names(first.duplicates)) == (["acme.pdf"], ["copy.pdf"])
    assert (names(again.added), names(again.duplicates)) == ([], ["acme.pdf", "copy.pdf"])
    assert names(shared.added) == ["acme.pdf"]
    assert [found.collections for found in store.view().filings] == [("audit", "default")]


def test_progress_counts_each_stage_and_a_filing_is_searchable_once_counted(run, store, filing):
    (filing.parent / "b.htm").write_text(inline_filing(income_statement(2022), year=2022))
    seen = []

    run(filing.parent, progress=lambda *step: seen.append((*step[:3], len(store.view().filings))))

    assert seen == [
        ("checking", 1, 2, 0),
        ("checking", 2, 2, 0),
        ("reading", 0, 2, 0),
        ("reading", 1, 2, 1),
        ("reading", 2, 2, 2),
    ]


def test_an_interrupted_job_is_finished_by_running_it_again(run, store, filing, folder):
    write_filing(folder / "older.pdf", year=2022)

    def interrupt(stage, done, *_):
        if (stage, done) == ("reading", 1):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(folder, progress=interrupt)
    report = run(folder)

    assert (len(report.added), len(report.duplicates), len(store.view().filings)) == (1, 1, 2)


def test_a_manifest_fills_gaps_and_overrules_only_when_forced(run, store, filing, tmp_path):
    manifest = tmp_path / "list.csv"
    manifest.write_text("file,ticker,fiscal_year,aliases\nacme,ANVL,2024,Acme\n")

    report = run(filing, manifest=manifest)
    (kept,) = store.view().filings
    run(filing, manifest=manifest, force_manifest=True)
    (forced,) = store.view().filings

    assert (kept.ticker, kept.aliases, kept.fiscal_year) == ("ANVL", ("Acme",), 2023)
    assert report.warnings == (
        f"acme.pdf: {LACKING}",
        "acme.pdf: the manifest gives the fiscal year as 2024, not 2023; kept the filing's",
    )
    sales = store.view().statements(forced.sha256)[0].cells[0]
    assert (forced.fiscal_year, sales.period.fiscal_year) == (2024, 2024)


def test_a_file_with_no_identity_and_a_manifest_for_other_files_are_warned_of(run, folder):
    (folder / "notes.txt").write_text("Anvils are heavy.")
    (folder / "list.csv").write_text("file,company\nother.pdf,Acme\n")

    report = run(folder, manifest=folder / "list.csv")

    assert report.warnings == (
        "The manifest names none of these files.",
        "notes.txt: it names no company; a manifest can give one",
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"collection": "../up"}, "collection's name"), ({"force_manifest": True}, "no manifest")],
)
def test_a_bad_argument_is_refused_before_anything_is_read(run, store, filing, options, cause):
    with pytest.raises(InputError, match=cause):
        run(filing, **options)
    assert store.view().filings == ()


def test_odd_things_in_a_folder_neither_hang_nor_reach_the_terminal(run, folder):
    (folder / "loop").symlink_to(folder)
    os.mkfifo(folder / "pipe.pdf")
    (folder / "red\x1b[31m.pdf").touch()

    assert names(run(folder).failed) == ["pipe.pdf", "red\ufffd[31m.pdf"]


def test_an_empty_folder_is_an_error(folder, tmp_path):
    result = lazarus(tmp_path / "home", "ingest", folder)

    assert (result.exit_code, "There are no files" in result.stderr) == (1, True)


def test_threads_may_ingest_the_same_file_at_once(run, store, settings, filing):
    with ThreadPoolExecutor(2) as threads:
        reports = list(threads.map(run, [filing] * 2))

    (stored,) = store.view().filings
    assert {report.sha256s for report in reports} == {(stored.sha256,)}
    assert sorted(len(report.added) for report in reports) == [0, 1]
    events = [record["event"] for record in AuditTrail(store.database, settings).records()]
    assert events.count("filing_added") == 1


def test_a_script_needs_no_main_guard(filing, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from lazarus import Lazarus\n"
        "print('started')\n"
        "print(Lazarus('home').ingest('in', vectors=False).added[0].title)\n"
    )

    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)

    assert (done.stdout, done.stderr) == ("started\nAcme Anvil Corp FY2023 10-K\n", "")
