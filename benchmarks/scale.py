"""Ten times the filings: the cost of a question, of ingest and of memory.

    python -m benchmarks.scale --home DATA_FOLDER

Ingest is timed on a few of the folder's filings, and on ten copies of each. Questions are timed on
the whole folder, and on one that also holds nine copies of it under made-up companies. Those are
stored without being parsed or embedded again. The folder is left as it is.
"""

import argparse
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks import stores
from lazarus.settings import Settings
from lazarus.store.store import Store
from lazarus.values.filing import Identity, ParsedFiling
from tests.support.sites import Site

_UNSCOPED = ("tariffs on imported steel", "shortage of semiconductors", "pension plan assumptions")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--home", type=Path, required=True)
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--ingested", type=int, default=2, help="filings to time ingest on")
    parser.add_argument("--questions", type=int, default=20, help="of each kind")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        small = stores.copy_of(args.home, Path(scratch, "small"))
        if args.ingested:
            time_ingest(small, Path(scratch), args)
        large = small.copied(Path(scratch, "large"))
        multiply(small, large, args.times)
        time_questions(small, large, args.questions)


def time_ingest(source, scratch, args):
    seconds = []
    with source.corpus() as corpus:
        by_length = sorted(stores.annual_reports(corpus), key=lambda filing: filing.pages)
        typical = by_length[len(by_length) // 2 :][: args.ingested]
        for copies in (1, args.times):
            ingest = stores.write_copies(corpus, typical, copies, scratch / f"files-{copies}")
            site = Site(scratch / f"home-{copies}")
            seconds.append(stores.timed(site.run, *ingest, "--no-vectors")[0])
            pages = copies * sum(filing.pages for filing in typical)
            print(f"Ingest of {copies * len(typical)} files, {pages:,} pages: {seconds[-1]:.1f} s")
    print(f"  {seconds[1] / seconds[0]:.1f} times as long for {args.times} times the filings")


def multiply(source, target, times):
    """Storing is the one step of ingest that depends on what is there already, so it is timed."""
    companies, rounds = stores.made_up_companies(), []
    names = defaultdict(lambda: next(companies))
    with source.corpus() as corpus, closing(Store(Settings.load(home=target.home))) as store:
        read = {filing: content_of(corpus, filing.sha256) for filing in corpus.filings}
        for number in range(1, times):
            started = time.perf_counter()
            for filing, (*content, vectors) in read.items():
                period = filing.model_dump(include={*Identity.model_fields} - {"aliases"})
                company = {"company": names[number, filing.company], "ticker": None, "cik": None}
                parsed = ParsedFiling(Identity(**period | company), filing.media_type, *content)
                original = stores.copy_content(corpus, filing, number)
                sha256 = store.add(filing.name, original, parsed, "default")
                if vectors is not None:
                    store.add_vectors(sha256, vectors)
            rounds.append(time.perf_counter() - started)
        pages, embedded = sum(f.pages for f in corpus.filings), len(corpus.embedded())
    print(f"Source: {len(read)} filings, {pages:,} pages, {embedded} filings with vectors")
    print(f"Storing each further copy: {', '.join(f'{seconds:.1f}' for seconds in rounds)} s")


def content_of(corpus, sha256):
    return [read(sha256) for read in (corpus.pages, corpus.tables, corpus.passages, corpus.vectors)]


def time_questions(small, large, count):
    with small.corpus() as few, large.corpus() as many:
        asked = {
            k: stores.questions_about(stores.annual_reports(few), k, count)
            for k in stores.QUESTIONS
        }
        sweep = stores.questions_about(stores.annual_reports(many), "prose", 3 * count)
    with small.serving() as one, large.serving() as ten:
        for kind, questions in asked.items():
            for client in (one, ten):
                client.ask(questions[-1])  # loads the models
            for visit in ("first time", "again"):
                compare(f"{kind.title()} question, {visit}", one, ten, "/v1/query", questions[:-1])
        for visit in ("first time", "again"):
            compare(f"Search that names no company, {visit}", one, ten, "/v1/search", _UNSCOPED)
        for question in sweep:  # fills the cache of filings
            ten.ask(question)
        peaks = (stores.peak_megabytes(client.process) for client in (one, ten))
        print("Server's peak memory: {:,.0f} MB, and {:,.0f} MB".format(*peaks))
    for site in (small, large):
        sizes = (f"{path.name} {megabytes(path):,.0f}" for path in sorted(site.home.iterdir()))
        print(f"On disk, in MB: {', '.join(sizes)}")


def compare(label, one, ten, route, questions):
    """The two servers take turns, so that both meet the same noise."""
    pairs = [
        [stores.timed(client.call, route, question=question)[0] * 1000 for client in (one, ten)]
        for question in questions
    ]
    before, after = map(median, zip(*pairs, strict=True))
    print(f"{label}: median {before:,.0f} ms, then {after:,.0f} ms ({after / before:.2f} times)")


def megabytes(path):
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file()) / 2**20


if __name__ == "__main__":
    main()
