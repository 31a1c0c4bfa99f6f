"""`lazarus audit`: read, check, rerun and ship the audit trail."""

import json
import signal
import sys
import threading
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from lazarus.errors import InputError
from lazarus.service.cli import open_engine, open_record
from lazarus.service.cli._options import json_option

if TYPE_CHECKING:
    from lazarus.logs.verify import Verdict

_STATUSES = ("verified", "unverified", "abstained", "supported", "contradicted", "unverifiable")


class _Moment(click.ParamType[datetime]):
    """An ISO date or time, in UTC unless it says otherwise."""

    name = "date"

    def __init__(self, *, whole_day: bool = False) -> None:
        self._past_the_day = timedelta(days=whole_day)

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> datetime:
        try:
            moment = datetime.fromisoformat(value.strip())
            if len(value.strip()) <= len(date.min.isoformat()):
                moment += self._past_the_day
            return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
        except (ValueError, OverflowError):
            self.fail(f"{value!r} is not like 2025-03-31 or 2025-03-31T14:00.", param, ctx)


@click.group()
def command() -> None:
    """Read, verify, replay and ship the audit trail."""


@command.command()
@click.argument("request_id", metavar="ID")
@json_option
def show(request_id: str, as_json: bool) -> None:
    """Show how an answer was reached, decision by decision."""
    from lazarus.logs.narration import narrate
    from lazarus.logs.verify import require_unaltered

    engine, request_id = open_record(request_id)
    events = engine.audit.events(request_id)
    click.echo(json.dumps(events, indent=2) if as_json else "\n".join(narrate(events)))
    require_unaltered(events)


@command.command()
@click.option("--since", type=_Moment(), help="From this UTC date or time.")
@click.option(
    "--until", type=_Moment(whole_day=True), help="Through this UTC date, or up to this time."
)
@click.option("--caller", help="Only what this key's name, or `local`, did.")
@click.option(
    "--status",
    type=click.Choice(_STATUSES, case_sensitive=False),
    help="Only requests that ended so.",
)
def export(
    since: datetime | None, until: datetime | None, caller: str | None, status: str | None
) -> None:
    """Write the trail to standard output as JSON Lines."""
    from lazarus.logs.chain import canonical
    from lazarus.logs.trail import Selection

    records = open_engine().audit.records(Selection(since, until, caller, status))
    sys.stdout.writelines(f"{canonical(record)}\n" for record in records)


@command.command()
@click.argument("file", type=click.File("rb"), required=False)
@click.option(
    "--checkpoint",
    "checkpoint_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Checkpoints kept elsewhere, to show a cut-off tail.",
)
@json_option
def verify(file: BinaryIO | None, checkpoint_file: Path | None, as_json: bool) -> None:
    """Check the store's trail, or a full export in FILE. Exits 1 on damage."""
    from lazarus.logs.verify import read_checkpoints, verify_export, verify_store
    from lazarus.settings import Settings

    checkpoints = read_checkpoints(checkpoint_file) if checkpoint_file else []
    if checkpoint_file and not checkpoints:
        raise InputError(f"{checkpoint_file} holds no sound checkpoint.")
    if file:
        key = Settings.load().audit_key
        verdict = verify_export(file, key.get_secret_value() if key else None, checkpoints)
    else:
        verdict = verify_store(open_engine().audit, checkpoints)
    click.echo(verdict.model_dump_json(indent=2) if as_json else _describe(verdict))
    sys.exit(0 if verdict.intact else 1)


@command.command()
def checkpoint() -> None:
    """Sign the trail as it stands, and print the checkpoint to keep elsewhere."""
    from lazarus.logs.chain import canonical

    click.echo(canonical(open_engine().audit.checkpoint()))


@command.command()
@click.argument("request_id", metavar="ID")
@json_option
def replay(request_id: str, as_json: bool) -> None:
    """Rerun a request from its recorded inputs. Exits 1 if the result differs."""
    from lazarus.service.replay import replay as rerun

    outcome = rerun(*open_record(request_id))
    click.echo(outcome.model_dump_json(indent=2) if as_json else "\n".join(outcome.lines()))
    sys.exit(0 if outcome.same else 1)


@command.command()
@click.argument("request_id", metavar="ID")
@click.option(
    "--output",
    "-o",
    type=click.File("wb", atomic=True),
    default="-",
    help="The HTML file to write, in place of standard output.",
)
def report(request_id: str, output: BinaryIO) -> None:
    """Write a self-contained evidence page for an answer."""
    from lazarus.service.evidence import evidence_page

    page = evidence_page(*open_record(request_id))
    output.write(page.encode())


@command.command()
@click.argument("destination")
@click.option("--follow", is_flag=True, help="Keep shipping, and wait out any outage.")
def ship(destination: str, follow: bool) -> None:
    """Send the records that DESTINATION has not yet acknowledged.

    \b
    FOLDER                      a file for each day
    relp://HOST[:2514]          syslog, each message acknowledged
    syslog://HOST[:514]         syslog over plain TCP
    https://HOST/PATH           NDJSON
    splunk+https://HOST:8088    Splunk HTTP Event Collector
    """
    from lazarus.logs import shipping
    from lazarus.logs.console import log_as_json

    engine = open_engine()
    target = shipping.open_destination(destination, engine.settings)
    if not follow:
        click.echo(f"Shipped {shipping.ship(engine.audit, target):,} records to {target}.")
        return
    log_as_json(engine.settings)
    stop = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    shipping.follow(engine.audit, target, stop)


def _describe(verdict: "Verdict") -> str:
    if not verdict.intact:
        headline = f"DAMAGED: the trail of {verdict.records:,} records fails its check."
        return "\n".join([headline, *(f"  {d.kind}: {d.message}" for d in verdict.damage)])
    signed = f", signed through record {verdict.signed_through}" if verdict.signed_through else ""
    headline = f"Intact: {verdict.records:,} records{signed}. Last hash: {verdict.head}"
    return "\n".join([headline, *(f"  Note: {note}" for note in verdict.notes)])
