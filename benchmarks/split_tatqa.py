"""Set aside a seeded third of TAT-QA's contexts, for tests that development must not see.

    python benchmarks/split_tatqa.py --data tatqa_dataset_dev.json --out FOLDER

Writes development.json and heldout.json in TAT-QA's own format, and prints only their sizes.
"""

import argparse
import json
from pathlib import Path

from lazarus.eval.sampling import shuffled


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    contexts = json.loads(args.data.read_bytes())
    contexts = shuffled(contexts, lambda context: context["table"]["uid"], args.seed)
    third = len(contexts) // 3
    args.out.mkdir(parents=True, exist_ok=True)
    for name, part in (("heldout", contexts[:third]), ("development", contexts[third:])):
        (args.out / f"{name}.json").write_text(json.dumps(part, indent=1), encoding="utf-8")
        questions = sum(len(context["questions"]) for context in part)
        print(f"{name}: {len(part)} contexts, {questions} questions")


if __name__ == "__main__":
    main()
