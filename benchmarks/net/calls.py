"""The calls that a recording makes, in a form that every version since 79fb937 takes."""

import inspect
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lazarus import Lazarus

Result = dict[str, Any]
#: For versions that cannot check a text without a question.
_ANY_QUESTION = "Is this true?"
_IDENTITY = ("company", "ticker", "form", "period_end", "fiscal_year", "fiscal_quarter", "pages")


def ask(app: "Lazarus", question: str, history: Sequence[str] = ()) -> Result:
    """The answer, less what differs from run to run. Versions with no `follows` get no history."""
    earlier: dict[str, Any] = {}
    if "follows" in inspect.signature(app.ask).parameters:
        for asked in history:
            earlier = {"follows": app.ask(asked, **earlier).id}
    reply = json.loads(app.ask(question, **earlier).model_dump_json())
    kept = {name: reply.get(name) for name in ("status", "value", "answer", "abstention", "table")}
    return kept | {"cited": [f"{c['sha256'][:8]} p{c['page']}" for c in reply["citations"]]}


def verify(app: "Lazarus", question: str | None, text: str, sha256: str | None = None) -> Result:
    """The verdict on a text, and the findings behind it."""
    optional = "None" in str(inspect.signature(app.verify).parameters["question"].annotation)
    asked: Any = question or (None if optional else _ANY_QUESTION)
    filters = {"sha256": sha256} if sha256 else None
    found = app.verify(question=asked, answer=text, filters=filters)
    return {"verdict": found.verdict, "findings": [finding.message for finding in found.findings]}


def facts(app: "Lazarus", sha256: str) -> Iterator[tuple[str, Result]]:
    """A filing's identity and each stored figure, named by what is printed and where."""
    corpus = app._engine.corpus()  # The public class has no way to list facts.
    if sha256 not in corpus:
        yield "identity", {"stored": False}
        return
    filing = corpus.filing(sha256)
    yield "identity", {name: getattr(filing, name) for name in _IDENTITY}
    seen: Counter[str] = Counter()
    for table in corpus.tables(sha256):
        for cell in table.cells:
            place = f"p{table.page} {cell.label} | {cell.heading} | {cell.printed}"
            seen[place] += 1
            result = {name: getattr(cell, name) for name in ("unit", "scale", "parents", "tag")}
            result |= {name: getattr(table, name) for name in ("title", "statement", "entity")}
            period = cell.period and (str(cell.period), cell.period.end, cell.period.months)
            amount = f"{cell.amount.normalize():f}"
            yield f"{place} #{seen[place]}", result | {"amount": amount, "period": period}
