"""A recording: one line of JSON for each fact, answer and verdict."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple

#: "undecided" is a refusal or an "unverifiable" where there was something to say.
Outcome = Literal["right", "undecided", "wrong"]


class Record(NamedTuple):
    set_name: str
    #: The question, claim or filing that it comes from. A sample takes or leaves these whole.
    item: str
    #: Which of the item's records this is: a filing's fact, or a twin of a pair.
    part: str
    result: dict[str, Any]
    #: None where there is no label to compare with.
    outcome: Outcome | None = None


def write_records(path: Path, records: Iterable[Record]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(record._asdict(), default=str) + "\n" for record in records)


def read_records(path: Path) -> list[Record]:
    with path.open(encoding="utf-8") as file:
        return [Record(**json.loads(line)) for line in file]
