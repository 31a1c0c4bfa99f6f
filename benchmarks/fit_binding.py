"""Fit the weights by which the judge tells which figure a claim's words mean.

    python -m benchmarks.fit_binding --set HOME PAIRS.jsonl [--set ...] [--write]

Each HOME is a data folder that holds the filings of those pairs. Only their right answers are
read: a figure's own value says which candidates were meant, so nothing more need be labelled.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.softmax import Shortlist, cross_validate, fit_softmax
from lazarus.engine import Engine
from lazarus.judge.case import Case
from lazarus.judge.claims.idioms import with_plain_changes
from lazarus.judge.claims.markup import to_plain
from lazarus.judge.claims.statements import read_statements
from lazarus.judge.proofs import binding
from lazarus.judge.proofs.aspects import has_value
from lazarus.judge.proofs.binding.candidates import candidates
from lazarus.judge.proofs.figure_ledger import FigureLedger
from lazarus.judge.proofs.known_amounts import KnownAmounts
from lazarus.settings import Settings

PULL = 0.3


def choices(engine, pair) -> Iterator[tuple[str, list, list[bool]]]:
    """For each figure of a right answer: its company, its candidates, and which have its value."""
    wiring, text = engine.wiring, pair["right"]
    tools = engine.settings, wiring.analyst(), wiring.gazetteer, wiring.entailer
    case = Case(pair["question"] or "", engine.corpus(), *tools, tuple)
    plain = with_plain_changes(to_plain(text))
    statements = list(read_statements(plain, text, case))
    ledger, proved = FigureLedger(plain.text, statements, case, KnownAmounts((), ())), []
    for statement in statements:
        ledger.prove(statement)
    for claim, subject in ledger.subjects.items():
        proof, found = ledger.proof_of(claim), candidates(subject, proved)
        right = [has_value(subject, one.proof) for one in found]
        is_unprinted = claim.stated.bound or (proof and proof.working and not any(right))
        if found and not (is_unprinted or ledger.is_in_equation([claim])):
            yield subject.company.name, found, right
        proved = [*proved, (subject, proof)] if proof else proved


def shortlist(company, found, right, names) -> Shortlist:
    sizes = np.array([abs(float(one.proof.amount)) for one in found])
    features = np.array([[one.features.get(name, 0) for name in names] for one in found])
    alike = np.isclose(sizes[:, None], sizes[None, :], rtol=0.005)
    return Shortlist(company, features, np.array(right), alike)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--set", nargs=2, action="append", required=True, type=Path)
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    arguments, seen = parser.parse_args(), []
    for home, path in arguments.set:
        engine = Engine(Settings.load(home=home))
        pairs = map(json.loads, filter(None, path.read_text(encoding="utf-8").splitlines()))
        seen += (choice for pair in pairs for choice in choices(engine, pair))
    names = sorted({name for _, found, _ in seen for one in found for name in one.features})
    lists = [shortlist(*choice, names) for choice in seen]

    def fit(some):
        return fit_softmax(some, np.zeros(len(names)), PULL)

    print(f"{len(lists)} figures from {len({each.company for each in lists})} companies")
    print(f"On companies left out of the fit: {cross_validate(lists, fit, (0.4, 0.6, 0.9))}")
    if arguments.write:
        fitted = zip(names, fit(lists), strict=True)
        text = "".join(f"{name} = {weight:.2f}\n" for name, weight in fitted)
        path = Path(binding.__file__).with_name("weights.toml")
        path.write_text(f"# Written by benchmarks/fit_binding.py.\n{text}", encoding="utf-8")


if __name__ == "__main__":
    main()
