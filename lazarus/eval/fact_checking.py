"""`lazarus eval findver`: the judge's verdicts on claims that are labelled true or false."""

import hashlib
from collections.abc import Sequence
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lazarus.engine import Engine
from lazarus.errors import InputError, LazarusError
from lazarus.eval.checkpoint import Checkpoint, claimed
from lazarus.eval.contexts import scratch_engine
from lazarus.eval.datasets.findver import LabelledClaim, read_claims, read_filing
from lazarus.eval.experiment import choose
from lazarus.eval.intervals import Rate, rate
from lazarus.eval.plan import EvaluationPlan
from lazarus.values.answer import Verification
from lazarus.values.base import Frozen
from lazarus.values.caller import EVALUATOR
from lazarus.values.search import Filters

_PEER_VERDICTS = {"entailed": "supported", "refuted": "contradicted"}


class CheckedClaim(LabelledClaim):
    verification: Verification | None = None
    error: str | None = None


class FactCheckSummary(Frozen):
    claims: int
    rates: dict[str, Rate]
    by_type: dict[str, dict[str, Rate]]
    #: The same rates for the verdicts that the set records from language models.
    peers: dict[str, dict[str, Rate]]
    errors: dict[str, str]
    notes: tuple[str, ...]
    settings: dict[str, Any]


def run_fact_check(engine: Engine, plan: EvaluationPlan) -> FactCheckSummary:
    """Verify what is not yet verified, then write summary.json and claims.jsonl."""
    if plan.pdfs or plan.drafts or plan.oracle:
        raise InputError(
            "FinDVer has claims, not questions: leave out --pdfs, --drafts and --oracle."
        )
    every = read_claims(plan.data)
    claims = choose(every, plan.limit, plan.stratify, plan.seed)
    conditions = engine.settings.answering() | {
        "version": version("lazarus-rag"),
        "data": hashlib.sha256("".join(c.model_dump_json() for c in every).encode()).hexdigest(),
    }
    with claimed(plan.out), closing(scratch_engine(engine, plan.out / "store")) as scratch:
        kept = Checkpoint(plan.out / "checkpoint.jsonl", conditions, CheckedClaim)
        due = [claim for claim in claims if not kept.has(claim.id)]
        hashes = _store(scratch, sorted({claim.doc for claim in due}), plan)
        for done, claim in enumerate(due, len(claims) - len(due) + 1):
            kept.add(_check(scratch, claim, hashes[claim.doc]))
            plan.progress("verifying", done, len(claims), claim.id)
        results = [kept.results[claim.id] for claim in claims]
        summary = _summarise(results, engine.settings.answering())
        lines = "".join(f"{result.model_dump_json()}\n" for result in results)
        (plan.out / "claims.jsonl").write_text(lines, encoding="utf-8")
        (plan.out / "summary.json").write_text(summary.model_dump_json(indent=1), encoding="utf-8")
    return summary


def _store(engine: Engine, docs: Sequence[str], plan: EvaluationPlan) -> dict[str, str]:
    """Read the filings into the run's store, and give the hash of each."""
    hashes = {}
    with TemporaryDirectory(prefix="lazarus-eval-") as folder:
        for doc in docs:
            content = read_filing(plan.data, doc)
            hashes[doc] = hashlib.sha256(content).hexdigest()
            Path(folder, f"{doc}.html").write_bytes(content)
        if docs:
            engine.ingest([Path(folder)], vectors=False, caller=EVALUATOR, progress=plan.progress)
    return hashes


def _check(engine: Engine, claim: LabelledClaim, sha256: str) -> CheckedClaim:
    """The judge sees the claim and its filing, and never the label."""
    if sha256 not in engine.corpus():
        return CheckedClaim(**dict(claim), error=f"The filing {claim.doc} could not be read.")
    try:
        verification = engine.verify(None, claim.claim, Filters(sha256=sha256), EVALUATOR)
    except LazarusError as error:
        return CheckedClaim(**dict(claim), error=str(error))
    return CheckedClaim(**dict(claim), verification=verification)


def _summarise(results: Sequence[CheckedClaim], settings: dict[str, Any]) -> FactCheckSummary:
    ours = [(r, r.verification.verdict if r.verification else "error") for r in results]
    notes = (note for r in results if r.verification for note in r.verification.notes)
    return FactCheckSummary(
        claims=len(results),
        rates=_rates(ours),
        by_type={
            kind: _rates([pair for pair in ours if pair[0].kind == kind])
            for kind in sorted({result.kind for result in results})
        },
        peers={
            peer: _rates([(r, _PEER_VERDICTS.get(r.peers.get(peer) or "", "")) for r in results])
            for peer in sorted({peer for result in results for peer in result.peers})
        },
        errors={result.id: result.error for result in results if result.error},
        notes=tuple(dict.fromkeys(notes)),
        settings=settings,
    )


def _rates(verdicts: Sequence[tuple[CheckedClaim, str]]) -> dict[str, Rate]:
    """A verdict is accurate if it supports a true claim, or withholds support from a false one."""
    right = (v != "error" and (v == "supported") == claim.true for claim, v in verdicts)
    return {"accuracy": rate(right)} | {
        f"{label}_{wanted}": rate(v == wanted for claim, v in verdicts if claim.true == truth)
        for label, truth in (("true", True), ("false", False))
        for wanted in ("supported", "contradicted")
    }
