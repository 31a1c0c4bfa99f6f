"""The embedder against sentence-transformers at its defaults, on the same passages and cores.

python -m benchmarks.embedding --home DATA_FOLDER
"""

import argparse
import random
from pathlib import Path

from benchmarks.stores import timed
from lazarus.models.embedder import Embedder
from lazarus.retrieval.dense.vectors import passage_text
from lazarus.settings import Settings
from tests.support.sites import Site


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--home", type=Path, required=True)
    parser.add_argument("--passages", type=int, default=1000)
    args = parser.parse_args()
    with Site(args.home).corpus() as corpus:
        every = {passage_text(p) for f in corpus.filings for p in corpus.passages(f.sha256)}
    texts = random.Random(0).sample(sorted(every), min(args.passages, len(every)))
    runs = []
    for quantize in (True, False):
        embedder = Embedder(Settings.load(home=args.home, quantize=quantize))
        embedder.embed_passages(texts[:8])  # loads the model
        runs.append(timed(embedder.embed_passages, texts))
    (quick, ours), (slow, theirs) = runs
    cosines = (ours * theirs).sum(axis=1)
    print(f"Passages a second: {len(texts) / quick:.0f}, against {len(texts) / slow:.0f} in fp32")
    print(f"  {slow / quick:.1f} times as fast")
    print(f"Cosine between the two vectors: mean {cosines.mean():.4f}, least {cosines.min():.4f}")


if __name__ == "__main__":
    main()
