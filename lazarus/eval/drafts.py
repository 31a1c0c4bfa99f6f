"""Recorded answers, replayed as first attempts."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from lazarus.corpus.readers.sheets import read_rows
from lazarus.errors import InputError
from lazarus.eval.items import Item

_COLUMNS = {
    "id": ("financebench_id", "question_id", "uid"),
    "draft": ("model_answer", "answer"),
}


def with_drafts(items: Sequence[Item], path: Path) -> tuple[list[Item], list[str]]:
    """An item for each recorded answer, and notes on what did not pair up."""
    by_id = {item.id: item for item in items}
    recorded = [(row["id"], row["draft"]) for row in read_rows(path, _COLUMNS) if row["draft"]]
    seen: Counter[str] = Counter()
    drafted = []
    for id, draft in recorded:
        if id in by_id:
            seen[id] += 1
            drafted.append(by_id[id].model_copy(update={"id": f"{id}#{seen[id]}", "draft": draft}))
    if not drafted:
        raise InputError(f"No id in {path} is that of a question in the data set.")
    unpaired = {
        "Drafts for questions outside the set were left out": {id for id, _ in recorded} - {*by_id},
        "Questions with no draft were left out": {*by_id} - {*seen},
    }
    notes = [f"{what}: {', '.join(sorted(ids))}." for what, ids in unpaired.items() if ids]
    return drafted, notes
