"""Record what one version of Lazarus makes of the shared sets, or show what a change did.

python -m benchmarks.net record before.jsonl --commit 79fb937 --sets desk pairs --sample 40
python -m benchmarks.net record after.jsonl --sets desk pairs --sample 40
python -m benchmarks.net diff before.jsonl after.jsonl
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.net.comparing import compare, describe
from benchmarks.net.records import read_records, write_records
from benchmarks.net.sets import SETS, Recorder
from benchmarks.net.stores import Stores

_CHECKOUT = Path(__file__).resolve().parents[2]


def record(args: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        _import_from(_export(args.commit, scratch) if args.commit else args.tree.resolve())
        with Stores(args.shared / "data", scratch, args.stores) as stores:
            recorder = Recorder(args.shared, stores, args.sample, args.held_out)
            write_records(args.file, (r for name in args.sets for r in recorder.record(name)))
    return 0


def diff(args: argparse.Namespace) -> int:
    comparison = compare(read_records(args.before), read_records(args.after))
    print("\n".join(describe(comparison, args.most)))
    return 1 if comparison.changes else 0


def _export(commit: str, scratch: Path) -> Path:
    archive = scratch / "tree.tar"
    command = ["git", "-C", _CHECKOUT, "archive", "-o", archive, commit, "lazarus"]
    subprocess.run(command, check=True)
    shutil.unpack_archive(archive, scratch / "tree")
    return scratch / "tree"


def _import_from(tree: Path) -> None:
    """Make `import lazarus` find this tree's, here and in the processes that read filings."""
    if not (tree / "lazarus" / "__init__.py").is_file():
        sys.exit(f"{tree} holds no lazarus package.")
    sys.path.insert(0, str(tree))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)

    recording = commands.add_parser("record", help="write a recording")
    recording.set_defaults(action=record)
    option, version = recording.add_argument, recording.add_mutually_exclusive_group().add_argument
    option("file", type=Path)
    version("--commit", help="record this commit")
    version("--tree", type=Path, default=_CHECKOUT, help="or this working tree; by default, ours")
    option("--sets", nargs="+", choices=SETS, default=list(SETS), help="by default, all")
    option("--sample", type=int, metavar="N", help="only N items of each set, always the same N")
    option("--shared", type=Path, default=_CHECKOUT.parent / "shared", help="has data, acceptance")
    option("--stores", type=Path, help="has data folders desk, fb, findver to copy, not to ingest")
    option("--held-out", action="store_true", help="FinDVer's filings at odd positions too")

    comparing = commands.add_parser("diff", help="compare two recordings; exits 1 if they differ")
    comparing.set_defaults(action=diff)
    comparing.add_argument("before", type=Path)
    comparing.add_argument("after", type=Path)
    comparing.add_argument("--most", type=int, default=20, help="changes to show of each kind")

    args = parser.parse_args()
    return int(args.action(args))


if __name__ == "__main__":
    sys.exit(main())
