"""Which answers wait for review. It is only an index: what was said is in the audit trail."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from json import loads
from typing import Literal

from sqlalchemy import JSON, BigInteger, Column, Table, Text, cast, func, insert, select, update

from lazarus.errors import InputError
from lazarus.store.database import Database
from lazarus.store.schema import metadata
from lazarus.store.store import Witness

State = Literal["pending", "approved", "corrected", "rejected"]
#: Is told the collections that an asker could see.
MaySee = Callable[[list[str] | None], bool]

reviews = Table(
    "reviews",
    metadata,
    Column("sequence", BigInteger, primary_key=True, autoincrement=False),
    Column("answer_id", Text, nullable=False, unique=True),
    Column("collections", JSON),
    Column("state", Text, nullable=False, index=True),
    Column("status", Text, nullable=False),
    Column("words", Text, nullable=False),
)
_LAST = select(func.coalesce(func.max(reviews.c.sequence), 0))


class AlreadyDecidedError(InputError):
    """Another decision on this answer came first."""


@dataclass(frozen=True, slots=True)
class QueuedReview:
    #: The place in the audit trail of the answer's `final` record.
    sequence: int
    answer_id: str
    #: What the asker could see; None means every collection.
    collections: list[str] | None
    state: State = "pending"
    #: The answer's own: unverified or abstained.
    status: str = ""
    #: The question and its asker, case-folded, for searching.
    words: str = ""


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    def last_sequence(self) -> int:
        with self._database.read() as connection:
            return int(connection.execute(_LAST).scalar_one())

    def extend(self, entries: Sequence[QueuedReview]) -> None:
        """Add the entries that follow the last one, so that replicas may all offer the same."""
        if not entries:
            return
        with self._database.write() as connection:
            last = connection.execute(_LAST).scalar_one()
            if rows := [asdict(entry) for entry in entries if entry.sequence > last]:
                connection.execute(insert(reviews), rows)

    def find(
        self,
        may_see: MaySee,
        limit: int | None = None,
        offset: int = 0,
        *,
        status: str | None = None,
        search: str = "",
        **values: str,
    ) -> tuple[list[QueuedReview], Counter[str]]:
        """Some visible entries with these values and all the words of `search`, newest first.

        Also how many there are of each status, whichever `status` was asked for.
        """
        # However many entries there are, they were asked with few different sets of collections.
        seen, columns = cast(reviews.c.collections, Text), reviews.c
        wanted = [columns[name] == value for name, value in values.items()]
        wanted += [columns.words.contains(w, autoescape=True) for w in search.casefold().split()]
        counting = select(seen, columns.status, func.count()).group_by(seen, columns.status)
        counts = Counter[str]()
        with self._database.read() as connection:
            groups = [
                g for g in connection.execute(counting.where(*wanted)) if may_see(loads(g[0]))
            ]
            for _, of_status, count in groups:
                counts[of_status] += count
            wanted += [columns.status == status] if status else []
            query = select(reviews).where(*wanted, seen.in_({group[0] for group in groups}))
            page = query.order_by(columns.sequence.desc()).limit(limit).offset(offset)
            return [QueuedReview(*row) for row in connection.execute(page)], counts

    def settle(self, answer_id: str, state: State, witness: Witness) -> None:
        change = update(reviews).filter_by(answer_id=answer_id, state="pending")
        with self._database.write() as connection:
            if not connection.execute(change.values(state=state)).rowcount:
                raise AlreadyDecidedError(f"Answer {answer_id} has already been reviewed.")
            witness(connection)
