"""Looks for exceptions, and for time that grows faster than the text, in the parsers we wrote.

python -m benchmarks.fuzz [--seconds 60] [--seed 0] [TARGET...]

Exits 1 if it finds either. To add a parser, add a `Target` to `targets`.
"""

import argparse
import math
import random
import signal
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import lazarus
from lazarus.errors import DeadlineError, InputError
from tests.support import file_fragments, fragments
from tests.support.acme import write_acme
from tests.support.reading import manifest_from, read

#: Time as a power of length: 1 is linear, and 2 quadratic.
_WORST_POWER = 1.5
#: Below this many seconds of CPU, a ratio is mostly noise.
_MEASURABLE = 0.3
_LONG_TEXT_SHARE = 0.1
#: Seconds of CPU after which one text is given up, and reported with the line that it was on.
_PATIENCE = 40


@dataclass(frozen=True)
class Target:
    #: Reads a text. It may refuse it with `InputError`.
    read: Callable[[str], object]
    #: Whole texts, each with `{}` where the pieces go.
    frames: Sequence[str]
    pieces: Sequence[str]
    #: How many characters of pieces the longest text has.
    longest: int


def targets(folder):
    service = lazarus.Lazarus(folder / "home", dense=False, rerank=False, request_deadline=30)
    service.ingest([Path(lazarus.__file__).parent / "sample", *write_acme(folder)], vectors=False)
    verify = partial(service.verify, "What was Nonesuch's revenue in FY2024?")
    return {
        "questions": Target(service.ask, fragments.QUESTIONS, fragments.QUESTION, 3900),
        "answers": Target(verify, fragments.ANSWERS, fragments.ANSWER, 19_900),
        "html": Target(
            partial(read, folder / "a.htm"), file_fragments.HTML_FILES, file_fragments.HTML, 80_000
        ),
        "text": Target(
            partial(read, folder / "a.txt"), file_fragments.TEXT_FILES, file_fragments.TEXT, 80_000
        ),
        "sheets": Target(
            partial(manifest_from, folder / "a.csv"),
            file_fragments.SHEETS,
            file_fragments.SHEET,
            80_000,
        ),
    }


def cpu_seconds(target, text):
    started = time.process_time()
    signal.setitimer(signal.ITIMER_VIRTUAL, _PATIENCE)
    try:
        target.read(text)
    except InputError:
        pass
    except DeadlineError:
        return math.inf
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return time.process_time() - started


def growth(target, frame, motif):
    """A finding if a motif, repeated to the longest text, costs far more than a quarter of that."""

    def cost(length):
        return cpu_seconds(target, frame.format(motif * max(1, length // len(motif))))

    short, long = cost(target.longest // 4), cost(target.longest)
    if long > _MEASURABLE and long >= short * 4**_WORST_POWER:
        return f"{short:.2f} s, then {long:.2f} s at four times the length"
    return None


def findings(target, chance, seconds):
    """Yields None for each text that passes, and else a kind of fault and a text that shows it."""
    ends = time.process_time() + seconds
    while time.process_time() < ends:
        frame, gap = chance.choice(target.frames), chance.choice([" ", " ", ""])
        is_long = chance.random() < _LONG_TEXT_SHARE
        pieces = chance.choices(target.pieces, k=chance.randint(1, 3 if is_long else 14))
        motif = gap.join(pieces) + gap
        shown = f"{frame!r} with {motif!r}{' repeated' if is_long else ''}"
        try:
            if is_long:
                fault = growth(target, frame, motif)
            else:
                fault = cpu_seconds(target, frame.format(motif)) == math.inf and "out of time"
        except Exception as error:  # noqa: BLE001 - the very thing that is looked for
            fault = origin(error)
        yield (fault, shown) if fault else None


def origin(error):
    """The first cause of an error, and the last line of Lazarus that it passed through."""
    error = error.__cause__ or error
    calls = traceback.extract_tb(error.__traceback__)
    package = str(Path(lazarus.__file__).parent)
    last = next((call for call in reversed(calls) if call.filename.startswith(package)), calls[-1])
    return f"{type(error).__name__} at lazarus{last.filename.removeprefix(package)}:{last.lineno}"


def give_up(*_):
    raise TimeoutError


def main():
    signal.signal(signal.SIGVTALRM, give_up)
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("targets", nargs="*", help="All, if none is named.")
    parser.add_argument("--seconds", type=float, default=60, help="CPU time for each target.")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    seen = set()
    with TemporaryDirectory() as folder:
        known = targets(Path(folder))
        if unknown := {*args.targets} - {*known}:
            parser.error(f"There is no target {unknown.pop()}; there are {', '.join(known)}.")
        for name in args.targets or known:
            tried = 0
            for finding in findings(known[name], random.Random(args.seed), args.seconds):
                tried += 1
                if finding and finding[0] not in seen:
                    seen.add(finding[0])
                    print(f"{name}: {finding[0]}: {finding[1]}", flush=True)
            print(f"{name}: {tried:,} texts tried", flush=True)
    sys.exit(bool(seen))


if __name__ == "__main__":
    main()
