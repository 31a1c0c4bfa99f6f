"""Changing stored filings: reading stale ones again, correcting them, and moving them."""

import random
from collections.abc import Iterator, Sequence
from contextlib import closing

from lazarus.corpus.identity.names import form_name
from lazarus.corpus.ingest.exhibits import join_exhibits
from lazarus.corpus.ingest.intake import Intake
from lazarus.corpus.ingest.orders import ReadOrder
from lazarus.corpus.ingest.parsers import Failed
from lazarus.corpus.ingest.report import Failure, Ingested, IngestReport, Progress
from lazarus.corpus.ingest.run import check_collection
from lazarus.errors import InputError, UnreadableFileError
from lazarus.store.store import Store
from lazarus.values.filing import Correction, Filing, Identity


def reread(
    intake: Intake, filings: Sequence[Filing], progress: Progress, processes: int
) -> IngestReport:
    """Read each holding of these filings from its original, and replace it whole or not at all."""
    holdings = [held for filing in filings for held in _holdings(intake.store, filing)]
    # Several processes may be at this. In different orders, they seldom read the same file.
    random.shuffle(holdings)
    report = IngestReport()
    if holdings:
        progress("rereading", 0, len(holdings), "")
    with closing(intake.read(_unchanged(intake, holdings), processes)) as read:
        for done, (order, result) in enumerate(read, 1):
            if isinstance(result, Failed):
                report += IngestReport(failed=(Failure(name=order.name, reason=result.reason),))
            elif intake.replace(order, result.parsed, "filing_reread"):
                report += _reread(order, result.parsed.identity)
            progress("rereading", done, len(holdings), order.name)
    for collection in sorted({held.collections[0] for held in holdings}):
        join_exhibits(intake, collection)
    return report + IngestReport(warnings=tuple(intake.warnings))


def correct(intake: Intake, filing: Filing, correction: Correction) -> None:
    """Overrule what the filing says of itself, in each of its collections, and date it anew."""
    values = correction.model_dump(exclude_none=True)
    if not values:
        raise InputError("Give at least one thing to correct.")
    for name, spell in (("form", form_name), ("ticker", str.upper)):
        values |= {name: spell(values[name])} if name in values else {}
    orders = [intake.order_for(held, correction=values) for held in _holdings(intake.store, filing)]
    for order, result in list(intake.read(orders, 1)):
        if isinstance(result, Failed):
            raise UnreadableFileError(f"It cannot be corrected: {result.reason}.")
        if not intake.replace(order, result.parsed, "filing_corrected"):
            raise InputError(
                "The filing was changed or removed meanwhile. Look at it, and try again."
            )
    for collection in filing.collections:
        join_exhibits(intake, collection)


def move(intake: Intake, filing: Filing, target: str) -> None:
    check_collection(target)
    source, *others = filing.collections
    if others:
        raise InputError(
            f"It is in {', '.join(filing.collections)}. Say which collection it leaves."
        )
    place = {"sha256": filing.sha256, "name": filing.name}
    intake.record.event("filing_moved", **place, source=source, collection=target)
    intake.store.move(filing.sha256, source, target, intake.record.write)
    join_exhibits(intake, target)


def _holdings(store: Store, filing: Filing) -> Iterator[Filing]:
    for collection in filing.collections:
        if filing.sha256 in (corpus := store.view(collection=collection)):
            yield corpus.filing(filing.sha256)


def _unchanged(intake: Intake, holdings: Sequence[Filing]) -> Iterator[ReadOrder]:
    """Each is looked at when its turn comes, since another process may have read it by then."""
    for held in holdings:
        for now in _holdings(intake.store, held):
            if now.stale or not held.stale:
                yield intake.order_for(now)


def _reread(order: ReadOrder, identity: Identity) -> IngestReport:
    assert order.stored
    title = order.stored.model_copy(update=dict(identity)).title
    changed = (f"{order.name}: it was {order.stored.title}, and is now {title}",)
    return IngestReport(
        reread=(Ingested(name=order.name, sha256=order.sha256, title=title),),
        warnings=changed if title != order.stored.title else (),
    )
