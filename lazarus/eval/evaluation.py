"""`lazarus eval`: one run, and the files that it leaves."""

from collections.abc import Sequence

from lazarus.engine import Engine
from lazarus.errors import ModelError
from lazarus.eval.experiment import prepared
from lazarus.eval.plan import EvaluationPlan
from lazarus.eval.report import evaluation_page
from lazarus.eval.results import Result
from lazarus.eval.summary import Summary, describe, summarise


def run_evaluation(engine: Engine, plan: EvaluationPlan) -> Summary:
    """Ask what is not yet answered, then write summary.json, questions.jsonl and report.html."""
    with prepared(engine, plan) as bench:
        results, notes = bench.run(plan.out / "checkpoint.jsonl"), []
        try:
            results = _with_similarity(engine, results) if plan.vectors else results
        except ModelError as error:
            notes.append(f"Semantic similarity was not measured. {error}")
        summary = summarise(results, describe(bench, notes))
        files = {
            "questions.jsonl": "".join(result.model_dump_json() + "\n" for result in results),
            "report.html": evaluation_page(summary, results),
            "summary.json": summary.model_dump_json(indent=1) + "\n",
        }
        for name, text in files.items():
            (plan.out / name).write_text(text, encoding="utf-8")
    return summary


def _with_similarity(engine: Engine, results: Sequence[Result]) -> list[Result]:
    """Adds the cosine between each answer given and its gold answer."""
    given = {r.id: (r.answer.answer, r.gold) for r in results if r.answer and r.answered}
    if not given:
        return list(results)
    texts = [text for pair in given.values() for text in pair]
    vectors = engine.wiring.embedder.embed_passages(texts)
    cosines = dict(zip(given, (vectors[::2] * vectors[1::2]).sum(axis=1).tolist(), strict=True))
    return [result.model_copy(update={"similarity": cosines.get(result.id)}) for result in results]
