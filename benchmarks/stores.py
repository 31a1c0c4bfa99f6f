"""What the load and scale benchmarks share: copies of a store, and questions about it."""

import csv
import random
import shutil
import time
from itertools import product
from pathlib import Path

from tests.support.audit import KEY
from tests.support.sites import Site

QUESTIONS = {
    "statement": (
        "What were {company}'s total assets in FY{year}?",
        "What was {company}'s net income in FY{year}?",
        "What was {company}'s operating cash flow in FY{year}?",
        "What was {company}'s return on assets in FY{year}?",
    ),
    "prose": (
        "Who were {company}'s main competitors in FY{year}?",
        "What legal proceedings did {company} report in FY{year}?",
    ),
}
_SYLLABLES = ("bar", "dov", "fen", "gal", "kir", "lum", "mor", "pex", "quil", "tav", "vor", "zan")


def copy_of(home, folder):
    """A site with the filings of `home`, which is left as it is and must not be in use."""
    return Site(shutil.copytree(home, folder), {"audit_key": KEY})


def made_up_companies():
    names = ["".join(parts).title() + " Corp" for parts in product(_SYLLABLES, repeat=3)]
    random.Random(0).shuffle(names)
    return iter(names)


def copy_content(corpus, filing, number):
    """The same pages under another hash: readers pass over what follows a file's end."""
    return corpus.original(filing.sha256).read_bytes() + b"\n" * number


def write_copies(corpus, filings, copies, folder):
    """Write each filing again as made-up companies', and return the arguments that ingest them."""
    (files := folder / "files").mkdir(parents=True)
    companies = made_up_companies()
    with (folder / "manifest.csv").open("w", newline="") as file:
        manifest = csv.writer(file)
        manifest.writerow(["file", "company"])
        for number, filing in product(range(1, copies + 1), filings):
            name = f"{filing.sha256}-{number}{Path(filing.name).suffix}"
            (files / name).write_bytes(copy_content(corpus, filing, number))
            manifest.writerow([name, next(companies)])
    return "ingest", files, "--manifest", folder / "manifest.csv", "--force-manifest"


def annual_reports(corpus):
    return [filing for filing in corpus.filings if filing.form == "10-K" and filing.company]


def questions_about(filings, kind, count):
    """A seeded sample, spread over as many filings as it can be."""
    chance = random.Random(0)
    chosen = chance.sample(filings, min(count, len(filings)))
    return [
        chance.choice(QUESTIONS[kind]).format(company=filing.company, year=filing.fiscal_year)
        for filing in chosen
    ]


def timed(work, *arguments, **options):
    """The seconds that it took, and its result."""
    started = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - started, result


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024
