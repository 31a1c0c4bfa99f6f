"""Building experience memory from sampled attempts, and calibrating it on dev."""

import re
from collections.abc import Iterator, Sequence

from lazarus.agents.remedies import REMEDIES
from lazarus.eval.items import Item
from lazarus.eval.results import Result
from lazarus.improve.diagnosis import Failure, diagnose
from lazarus.improve.scorer import Scorer
from lazarus.improve.tracing import plan_search
from lazarus.skills.memory import Experience, Memory
from lazarus.skills.snapshot import Snapshot
from lazarus.store.view import CorpusView
from lazarus.values.answer import Answer

#: Strictest first, so that a tie recalls the least.
_THRESHOLDS = (0.9, 0.8, 0.7, 0.6, 0.5)
_ONE_PASS = {"reasoner": "llm", "retries": 0, "memory": False}
_SAMPLING = {"llm_temperature": 0.8}
_LONGEST_METHOD = 200
_CAUTIONS: dict[Failure, str] = {
    "scale": REMEDIES["scale"].instruction,
    "sign": REMEDIES["sign"].instruction,
    "period": REMEDIES["period"].instruction,
    "entity": REMEDIES["entity"].instruction,
    "wrong_cell": REMEDIES["wrong_line"].instruction,
    "invented_constant": REMEDIES["invented_constant"].instruction,
    "wrong_operation": "Check which operation the question asks for, and which way it runs.",
}


def gather(scorer: Scorer, items: Sequence[Item], base: Snapshot, samples: int) -> list[Experience]:
    """A strategy from each right attempt and a caution from each wrong one, without repeats."""
    # The first attempt is the model's usual one, whose reply the run has kept already.
    usual = Scorer(scorer.engine.variant(**_ONE_PASS), scorer.journal)
    sampler = Scorer(usual.engine.variant(**_SAMPLING), scorer.journal)
    corpus = scorer.engine.corpus()
    found = (
        experience
        for sample in range(1, samples + 1)
        for item, result in zip(
            items, (sampler if sample > 1 else usual).score(items, base, sample), strict=True
        )
        for experience in _lessons(item, result, corpus)
    )
    return list(dict.fromkeys([*base.memory.entries, *found]))


def calibrate(
    scorer: Scorer, entries: Sequence[Experience], dev: Sequence[Item], base: Snapshot
) -> Snapshot:
    """The snapshot with these entries, recalled from the likeness that does best on dev."""
    options = (
        base.changed(memory=Memory(entries=tuple(entries), threshold=threshold))
        for threshold in _THRESHOLDS
    )
    return max(options, key=lambda option: sum(r.grade.correct for r in scorer.score(dev, option)))


def _lessons(item: Item, result: Result, corpus: CorpusView) -> Iterator[Experience]:
    if result.answer is None:
        return
    method = _method(result.answer)
    read = {sha256 for attempt in result.answer.attempts for sha256, _ in attempt.pages}
    # Facts are read with no search, and a caution may name the rows of any filing that was traced.
    read |= {c.sha256 for c in result.answer.citations} | {*plan_search(item, corpus).filings}
    collections = tuple(sorted({name for sha in read for name in corpus.filing(sha).collections}))
    source = {"question": item.question, "collections": collections}
    if result.grade.correct:
        if method:
            yield Experience(kind="strategy", lesson=f'"{method}" was right.', **source)
    elif caution := _CAUTIONS.get((diagnosis := diagnose(item, result, corpus)).failure):
        # The rows that do give the figure teach more than a general warning does.
        if diagnosis.wordings and diagnosis.failure in ("wrong_cell", "wrong_operation"):
            caution = f'It took "{_without_figures(diagnosis.wordings[0])}".'
        lesson = f'"{method}" went wrong. {caution}' if method else caution
        yield Experience(kind="caution", lesson=lesson, **source)


def _method(answer: Answer) -> str:
    """Its formula in words, with periods counted back from the last, and with no figure left."""
    formula = answer.calculation.formula if answer.calculation else ""
    year = r"(?:FY ?)?((?:19|20)\d\d)\b"
    last = max(map(int, re.findall(year, formula)), default=0)
    formula = re.sub(year, lambda m: "this year" if int(m[1]) == last else "earlier year", formula)
    return _without_figures(formula)


def _without_figures(formula: str) -> str:
    formula = re.sub(r"\d[\d,.]*", lambda m: m[0] if m[0] in ("100", "365") else "N", formula)
    return re.sub(r"[^\w ()+*/^&-]", "", formula)[:_LONGEST_METHOD]
