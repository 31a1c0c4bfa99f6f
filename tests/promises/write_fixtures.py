"""Write a release's fixtures: its public surface, a data folder, and a backup of that folder.

    PYTHONPATH=CHECKOUT_OF_THE_RELEASE:. python -P -m tests.promises.write_fixtures NAME

It needs the embedder (`lazarus models download`). Fixtures are written once and never edited.
"""

import json
import shutil
import sys
import tempfile
from contextlib import chdir, closing
from pathlib import Path

import lazarus
from lazarus.engine import Engine
from lazarus.improve.releases import release
from lazarus.settings import Settings
from lazarus.skills.skill import Exemplar, Skill
from tests.promises.stored import JARGON, read_stored, site_at
from tests.promises.surface import read_surface
from tests.support.service import REVENUE, UNANSWERABLE

_LESSONS = {
    "takings": {"catalogue": {"aliases": {"takings": "net sales"}}},
    "offhand": {"catalogue": {"phrases": {"filler": ["offhand"]}}},
    "shrink": {"catalogue": {"conventions": {"decrease": {"choice": "magnitude"}}}},
    "margin": {
        "rule": "Give a margin as a percentage.",
        "exemplar": Exemplar(situation="A margin is asked for.", wrong="0.4", right="40%"),
    },
}


def write_fixtures(folder):
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        _write_json(folder / "surface.json", read_surface(Path(scratch, "surface")))
        site = site_at(Path(scratch, "home"))
        given = _use(site)
        site.invoke("backup", "backup.zip")
        shutil.copy("backup.zip", folder)
        shutil.make_archive(folder / "home", "zip", site.home)
        _write_json(folder / "stored.json", given | read_stored(site, given["ids"].values()))


def _use(site):
    """Do what users do, and return the secrets and ids that they would have kept."""
    shutil.copytree(Path(lazarus.__file__).parent / "sample", "filings")
    site.changed(dense=True).invoke("ingest", "filings")
    site.invoke("ingest", "filings/nonesuch-2023-10k.pdf", "--collection", "archive")
    _learn(site)
    ids = {
        "verified": site.json("ask", REVENUE)["id"],
        "with a skill": site.json("ask", JARGON)["id"],
        "checked": site.json("verify", REVENUE, "It was $1 million.")["id"],
    }
    ids |= {
        name: site.json("ask", UNANSWERABLE)["id"] for name in ("pending", "approved", "corrected")
    }
    site.invoke("review", "approve", ids["approved"], "--note", "No filing goes back so far.")
    site.invoke("review", "correct", ids["corrected"], "$900 million")
    keys = {"admin": ("--role", "admin"), "archivist": ("--collection", "archive"), "revoked": ()}
    secrets = {n: site.invoke("keys", "create", n, *how).stdout.strip() for n, how in keys.items()}
    site.invoke("keys", "revoke", "revoked")
    return {"ids": ids, "secrets": secrets, "checkpoint": site.invoke("audit", "checkpoint").stdout}


def _learn(site):
    """One skill of each kind that `lazarus improve` writes."""
    about = {"failure": "wrong_cell", "summary": "House usage.", "stage": "decomposition"}
    skills = [Skill(name=word, when=(word,), **about, **does) for word, does in _LESSONS.items()]
    with closing(Engine(Settings.load(home=site.home, **site.settings))) as engine:
        release(engine, "promote", engine.registry.current().with_skills(skills), "Approved.")


def _write_json(path, entries):
    """One entry on each line."""
    lines = (f"{json.dumps(k)}: {json.dumps(v, sort_keys=True)}" for k, v in entries.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    write_fixtures(Path(__file__).resolve().parent / "releases" / sys.argv[1])
