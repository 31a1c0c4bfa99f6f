"""Ingest without vectors against pypdf's bare text extraction, on the same files and cores.

It also scores each filing's identity against covers.jsonl. Ingest runs as its own command, so its
time includes starting up and writing the store. pypdf is slow, so by default only every eighth
filing is timed.

    python benchmarks/corpus_ingest.py --data DATA [--every 1] [--no-pypdf]
"""

import argparse
import hashlib
import json
import logging
import os
import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from pypdf import PdfReader

from lazarus.corpus.identity.names import squash
from lazarus.corpus.ingest.parsers import cores


def extract(path: Path) -> int:
    logging.disable(logging.WARNING)
    return len([page.extract_text() for page in PdfReader(path).pages])


def clocks() -> tuple[float, float]:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter(), used.ru_utime + used.ru_stime


def since(start: tuple[float, float]) -> tuple[float, float]:
    wall, cpu = clocks()
    return wall - start[0], cpu - start[1]


def lazarus(home: str, *arguments: str | Path) -> str:
    command = [sys.executable, "-m", "lazarus", *arguments]
    environment = os.environ | {"LAZARUS_HOME": home}
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, check=True
    ).stdout


def is_identified(found: dict[str, Any], label: dict[str, Any]) -> bool:
    named = any(name in squash(found["company"] or "") for name in label["company"].split("|"))
    fields = label.keys() & {"form", "period_end", "fiscal_year"}
    return named and all(found[field] == label[field] for field in fields)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--every", type=int, default=8)
    parser.add_argument("--no-pypdf", action="store_true")
    options = parser.parse_args()
    paths = sorted((options.data / "filings").glob("*.pdf"))[:: options.every]
    hashes = {path: hashlib.sha256(path.read_bytes()).hexdigest() for path in paths}
    distinct = list({sha256: path for path, sha256 in hashes.items()}.values())

    with tempfile.TemporaryDirectory() as home:
        start = clocks()
        lazarus(home, "ingest", "--no-vectors", *distinct)
        wall, cpu = since(start)
        listed = json.loads(lazarus(home, "documents", "--json"))["documents"]
    pages = sum(filing["pages"] for filing in listed)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"{len(listed)} filings, {pages} pages, {cores()} cores")
    print(f"ingest  {wall:.1f} s, {cpu:.1f} s of CPU, {peak:.0f} MB in the largest process")

    by_hash = {filing["sha256"]: filing for filing in listed}
    found = {path.stem: by_hash[sha256] for path, sha256 in hashes.items()}
    labels = map(json.loads, (options.data / "covers.jsonl").read_text().splitlines())
    marks = [is_identified(found[row["doc"]], row) for row in labels if row["doc"] in found]
    print(f"identified  {sum(marks)} of {len(marks)}")

    if not options.no_pypdf:
        start = clocks()
        with ProcessPoolExecutor(cores()) as pool:
            list(pool.map(extract, sorted(distinct, key=lambda path: -path.stat().st_size)))
        slow_wall, slow_cpu = since(start)
        print(f"pypdf   {slow_wall:.1f} s, {slow_cpu:.1f} s of CPU")
        print(f"ingest is {slow_wall / wall:.1f} times as fast ({slow_cpu / cpu:.1f} by CPU time)")


if __name__ == "__main__":
    main()
