"""How often the grader agrees with the labels that FinanceBench's authors gave to real answers.

    python benchmarks/grader_agreement.py --data FINANCEBENCH_FOLDER [--half tuning|other] [--show]

The folder must also hold labelled_answers.jsonl. The grader's rules were written on the answers to
a seeded half of the questions; the other half shows how they carry over.
"""

import argparse
import json
from pathlib import Path

from lazarus.eval.datasets import load
from lazarus.eval.grader import grade_text
from lazarus.eval.intervals import rate
from lazarus.eval.sampling import shuffled


def graded(folder, half):
    items = shuffled(load("financebench", folder), lambda item: item.id, seed=0)
    middle = len(items) // 2
    chosen = {"tuning": items[:middle], "other": items[middle:], None: items}[half]
    by_id = {item.id: item for item in chosen}
    with (folder / "labelled_answers.jsonl").open(encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            if item := by_id.get(record["financebench_id"]):
                text = record["model_answer"]
                yield item, text, record["label"] == "Correct Answer", grade_text(item, text)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--half", choices=("tuning", "other"))
    parser.add_argument("--show", action="store_true", help="print each disagreement")
    args = parser.parse_args()

    cases = list(graded(args.data, args.half))
    decided = [case for case in cases if case[3].verdict != "ungraded"]
    metrics = [case for case in cases if case[0].kind == "metrics-generated"]
    for item, text, right, grade in decided if args.show else ():
        if right != grade.correct:
            print(f"{item.id} labelled {right}; {grade.reason}\n  {item.gold.text!r}\n  {text!r}")

    def show(name, part, test):
        flags = [test(right, grade) for _, _, right, grade in part]
        print(f"{name:38}{rate(flags, [item.id for item, *_ in part])}")

    def agrees(right, grade):
        return grade.correct if right else grade.wrong

    show("agrees, metrics answers", metrics, agrees)
    show("graded, of all", cases, lambda _, grade: grade.verdict != "ungraded")
    show("agrees, of all graded", decided, agrees)
    show("agrees, of other answers graded", [c for c in decided if c not in metrics], agrees)
    show("labelled right, of those it passes", [c for c in cases if c[3].correct], agrees)


if __name__ == "__main__":
    main()
