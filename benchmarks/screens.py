"""A cold screen against one warm statement question, and how its cost grows with the companies.

    python benchmarks/screens.py --home HOME

HOME is a store of many companies, such as FinDVer's 121 filings. Times are CPU time in one run.
"""

import argparse
import statistics
import time
from contextlib import closing
from pathlib import Path

from lazarus.analyst.screens.lines import index_filings
from lazarus.engine import Engine
from lazarus.question.companies.directory import directory_of
from lazarus.settings import Settings

SCREENS = (
    "Which companies have revenue over $1 billion?",
    "Which company has the highest operating margin?",
    "Which companies had falling operating income?",
    "Which companies have a going concern warning?",
)
REPEATS = 5


def seconds(engine: Engine, question: str) -> float:
    start = time.process_time()
    answer = engine.ask(question)
    assert answer.status != "abstained", answer.answer
    return time.process_time() - start


def cold(settings: Settings, question: str, companies: int | None = None) -> float:
    """The first question to a new engine, which has read nothing from the store."""
    with closing(Engine(settings)) as engine:
        if companies:
            whole = engine.corpus()
            kept = [f for one in directory_of(whole).companies[:companies] for f in one.filings]
            engine.corpus = lambda *_: whole.only(kept)
        return seconds(engine, question)


def warm_statement_question(engine: Engine) -> float:
    annual = [filing for filing in engine.corpus().filings if filing.form == "10-K"]
    asked = (f"What were {f.company}'s total assets in FY{f.fiscal_year}?" for f in annual)
    answered = [question for question in [*asked][:12] if engine.ask(question).status == "verified"]
    return statistics.median(seconds(engine, q) for q in answered for _ in range(REPEATS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, required=True)
    settings = Settings.load(home=parser.parse_args().home, dense=False)
    with closing(Engine(settings)) as engine:
        corpus = engine.corpus()
        # As ingest does; a store from an earlier release would otherwise pay for it once here.
        index_filings([f.sha256 for f in corpus.filings], corpus, engine.wiring.analyst().catalogue)
        count, warm = len(directory_of(corpus).companies), warm_statement_question(engine)
    print(
        f"{len(corpus.filings)} filings, {count} companies. A warm question: {warm * 1000:.1f} ms"
    )
    for question in SCREENS:
        taken = statistics.median(cold(settings, question) for _ in range(REPEATS))
        print(f"{taken / warm:5.1f} times  {taken * 1000:4.0f} ms  {question}")
    for companies in (count // 4, count // 2, count):
        taken = statistics.median(cold(settings, SCREENS[0], companies) for _ in range(REPEATS))
        print(f"{companies:4} companies: {taken * 1000 / companies:.1f} ms each")


if __name__ == "__main__":
    main()
