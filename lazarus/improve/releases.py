"""Changing which skills are in force, with each change in the audit trail."""

from collections.abc import Iterator

from lazarus.engine import Engine
from lazarus.improve.gate import GateRuling
from lazarus.skills.registry import Action
from lazarus.skills.snapshot import Snapshot
from lazarus.values.caller import OWNER, Caller


def record_ruling(engine: Engine, ruling: GateRuling, caller: Caller = OWNER) -> GateRuling:
    # It may name cases of any collection, so it is filed as the owner's.
    recorder = engine.audit.begin("improve", OWNER)
    recorder.event("gate", **ruling.model_dump(mode="json"), by=caller.name)
    recorder.commit()
    return ruling


def release(
    engine: Engine, action: Action, snapshot: Snapshot, note: str, caller: Caller = OWNER
) -> list[str]:
    """Record the change, and return its differences."""
    before = engine.registry.current()
    changes = list(differences(before, snapshot))
    recorder = engine.audit.begin("skills", caller)
    recorder.event(
        "skills",
        action=action,
        snapshot=snapshot.id,
        replaces=before.id,
        changes=changes,
        reason=note,
    )
    engine.registry.record(action, snapshot, note, recorder.write)
    return changes


def differences(old: Snapshot, new: Snapshot) -> Iterator[str]:
    """A line for each thing that goes (-) or comes (+)."""
    for sign, one, other in (("-", old, new), ("+", new, old)):
        kept = set(contents(other))
        yield from (f"{sign} {line}" for line in contents(one) if line not in kept)


def contents(snapshot: Snapshot) -> Iterator[str]:
    for skill in snapshot.skills:
        unless = f", unless {' | '.join(skill.excluded)}" if skill.excluded else ""
        about = f", of {' | '.join(skill.about)}" if skill.about else ""
        trigger = f"when {' | '.join(skill.when) or f'the kind is {skill.kind}'}{about}{unless}"
        yield f"{skill.name} v{skill.version} ({skill.stage}; {trigger}): {skill.summary}"
    if snapshot.effort:
        yield f"reasoning effort: {snapshot.effort}"
    if entries := snapshot.memory.entries:
        yield f"memory: {len(entries)} entries, recalled from {snapshot.memory.threshold}"
