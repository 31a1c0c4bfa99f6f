"""The entailment model in 8 bits compared with transformers in fp32, on the same pairs and core.

OMP_NUM_THREADS=1 python -m benchmarks.entailment --home DATA_FOLDER
"""

import argparse
import random
import time
from pathlib import Path

from lazarus.judge.claims.clauses import split_clauses
from lazarus.judge.claims.grammar import find_verb
from lazarus.judge.proofs.entailment.entailer import LEAST_CONTRADICTION, LEAST_ENTAILMENT
from lazarus.models.entailment import EntailmentModel
from lazarus.settings import Settings
from lazarus.text.sentences import split_sentences
from tests.support.sites import Site


def pairs_from(corpus, count):
    """A filing's sentence with, in turn, a clause of its own, that clause denied, and the next."""
    chance, pairs = random.Random(0), []
    while len(pairs) < count:
        passage = chance.choice(corpus.passages(chance.choice(corpus.filings).sha256))
        sentences = [one for one in split_sentences(passage.text) if 80 < len(one) < 400]
        if passage.kind != "narrative" or len(sentences) < 2:
            continue
        premise = sentences[0]
        clause = chance.choice(split_clauses(premise, (0, len(premise)))).text
        if verb := find_verb(clause):
            denied = f"{clause[:verb]}never {clause[verb:]}"
            pairs.append((premise, (clause, denied, sentences[1])[len(pairs) % 3]))
    return pairs


def verdict(inference):
    if inference.entailment >= LEAST_ENTAILMENT:
        return "entailed"
    return "denied" if inference.contradiction >= LEAST_CONTRADICTION else "neither"


def timed_verdicts(settings, pairs):
    """The CPU seconds for a pair, and the verdicts. The judge, too, sends one pair at a time."""
    model = EntailmentModel(settings)
    model.infer(pairs[:1])  # loads it
    began = time.process_time()
    verdicts = [verdict(model.infer([pair])[0]) for pair in pairs]
    return (time.process_time() - began) / len(pairs), verdicts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--home", type=Path, required=True)
    parser.add_argument("--pairs", type=int, default=240)
    args = parser.parse_args()
    with Site(args.home).corpus() as corpus:
        pairs = pairs_from(corpus, args.pairs)
    (quick, ours), (slow, theirs) = (
        timed_verdicts(Settings.load(home=args.home, quantize=quantize), pairs)
        for quantize in (True, False)
    )
    same = sum(one == other for one, other in zip(ours, theirs, strict=True))
    print(f"Seconds a pair: {quick:.3f}, and {slow:.3f} in fp32: {slow / quick:.1f} times as fast")
    print(f"The same verdict: {same} of {len(pairs)} ({same / len(pairs):.1%})")
    print("In fp32:", {kind: theirs.count(kind) for kind in sorted(set(theirs))})


if __name__ == "__main__":
    main()
