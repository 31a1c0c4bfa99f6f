"""How long this tree's answers take beside an earlier release's, in one run.

    python -m benchmarks.release_speed --release CHECKOUT --data DATA

Each version reads the same three filings into a store of its own, and is asked each question once,
after one question on each filing. The times are of the processor, so a busy machine does not count.
"""

import argparse
import json
import logging
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

FILINGS = ("3M_2022_10K.pdf", "NETFLIX_2022_10K.pdf", "MICROSOFT_2023_10K.pdf")
COMPANIES = ("3M", "Netflix", "Microsoft")
QUESTIONS = {
    "catalogue": ("total assets", "net income", "operating margin", "capex", "current ratio"),
    "ranked": ("foreign current tax expense", "operating lease cost", "stock option exercises"),
    "prose": ("competitors", "main lawsuits", "reasons for the change in revenue"),
}
_WARM_UP = {"catalogue": "revenue", "ranked": "deferred tax assets", "prose": "strategy"}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--release", type=Path, help="without it, only this tree's times, as JSON")
    args = parser.parse_args()
    if not args.release:
        print(json.dumps(measure(args.data)))
        return
    then, now = (
        measure_tree(tree, args.data) for tree in (args.release, Path(__file__).parents[1])
    )
    print(f"A catalogue question loads a model: {now['loads_a_model']}")
    for ours, theirs in (("catalogue", "catalogue"), ("ranked", "prose"), ("prose", "prose")):
        for state in ("", "first "):
            new, old = now[state + ours], then[state + theirs]
            print(
                f"{state}{ours}: {new:.3f} s, {new / old:.2f} times the release's {state}{theirs}"
            )


def measure_tree(tree, data):
    command = [sys.executable, "-P", __file__, "--data", str(data)]
    environment = os.environ | {"PYTHONPATH": str(tree.resolve())}
    return json.loads(subprocess.check_output(command, env=environment))


def measure(data):
    from lazarus import Lazarus

    logging.disable(logging.WARNING)
    times = {}
    with tempfile.TemporaryDirectory() as home, Lazarus(home) as app:
        for name in FILINGS:
            app.ingest(data / "filings" / name, vectors=False)
        for kind, lines in QUESTIONS.items():
            times[f"first {kind}"] = median(timed(app, c, _WARM_UP[kind]) for c in COMPANIES)
            times[kind] = median(timed(app, c, line) for c in COMPANIES for line in lines)
            times.setdefault("loads_a_model", "torch" in sys.modules)
    return times


def timed(app, company, line):
    start = time.process_time()
    app.ask(f"What were {company}'s {line} in fiscal 2022?")
    return time.process_time() - start


if __name__ == "__main__":
    main()
