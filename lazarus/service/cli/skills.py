from pathlib import Path
from typing import TYPE_CHECKING

import click

from lazarus.service.cli import open_engine
from lazarus.service.cli._options import echo_lines, json_option

if TYPE_CHECKING:
    from lazarus.engine import Engine
    from lazarus.skills.registry import Action
    from lazarus.skills.snapshot import Snapshot

note_option = click.option("--note", default="", help="Why, for the history and the audit trail.")


@click.group()
def command() -> None:
    """List, compare, approve and undo what has been learned."""


@command.command("list")
@click.argument("snapshot", required=False)
@json_option
def list_skills(snapshot: str | None, as_json: bool) -> None:
    """The skills of a snapshot; by default, the one in force."""
    from lazarus.improve.releases import contents

    registry = open_engine().registry
    chosen = registry.get(snapshot) if snapshot else registry.current()
    if as_json:
        click.echo(chosen.model_dump_json(indent=2))
    else:
        echo_lines([f"Snapshot {chosen.id}", *(list(contents(chosen)) or ["No skills."])])


@command.command()
def history() -> None:
    """Every proposal and change, oldest first."""
    changes = open_engine().registry.history()
    echo_lines(f"{c.time}  {c.action:9}  {c.previous} -> {c.snapshot}  {c.note}" for c in changes)


@command.command()
@click.argument("snapshots", nargs=-1, required=True, metavar="[OLD] NEW")
def diff(snapshots: tuple[str, ...]) -> None:
    """What NEW adds to and takes from OLD; by default, from the snapshot in force."""
    from lazarus.improve.releases import differences

    if len(snapshots) > 2:
        raise click.UsageError("Give one snapshot or two.")
    registry = open_engine().registry
    *_, old, new = registry.current(), *map(registry.get, snapshots)
    echo_lines(list(differences(old, new)) or ["No difference."])


@command.command()
@click.argument("snapshot")
@note_option
def promote(snapshot: str, note: str) -> None:
    """Approve a proposed snapshot, and put it in force."""
    engine = open_engine()
    _release(engine, "promote", engine.registry.get(snapshot), note)


@command.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@note_option
def supersede(file: Path, note: str) -> None:
    """Replace a skill with the one of the same name in a JSON file.

    It is held to a patch's bounds and its own guards, but no questions are scored.
    """
    from lazarus.improve.patch import read_skill

    engine, skill = open_engine(), read_skill(file)
    current = engine.registry.current()
    superseded = current.skill(skill.name)
    if skill.model_copy(update={"version": superseded.version}) == superseded:
        raise click.ClickException(f"{file} holds {skill.name} as it is already.")
    _release(engine, "supersede", current.with_skills([skill]), note)


@command.command()
@click.argument("name")
@note_option
def retire(name: str, note: str) -> None:
    """Take one skill out of force."""
    engine = open_engine()
    _release(engine, "retire", engine.registry.current().without(name), note)


@command.command()
@click.argument("snapshot", required=False)
@note_option
def rollback(snapshot: str | None, note: str) -> None:
    """Go back to a snapshot; by default, the one before this."""
    engine = open_engine()
    earlier = engine.registry.get(snapshot) if snapshot else engine.registry.one_step_back()
    _release(engine, "rollback", earlier, note)


def _release(engine: "Engine", action: "Action", snapshot: "Snapshot", note: str) -> None:
    from lazarus.improve.releases import release

    echo_lines([*release(engine, action, snapshot, note), f"Snapshot {snapshot.id} is in force."])
