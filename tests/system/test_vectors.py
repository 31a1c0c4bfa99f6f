"""The vector index is only a copy, and vectors belong to the model that made them."""

import shutil

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from lazarus.models.download import find_model
from lazarus.settings import Settings

QUESTION = "Who makes instruments for looking at the stars?"


@pytest.fixture
def site(embedded, tmp_path):
    return embedded.copied(tmp_path / "home").changed(sparse=False, rerank=False)


def search(site):
    """In a process of its own, since Chroma can crash on a damaged file."""
    with site.serving() as client:
        return client.call("/v1/search", question=QUESTION)


def scramble(folder):
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        if path.name != "seal.json":
            path.write_bytes(b"\xff" * (path.stat().st_size // 2))


@pytest.mark.parametrize("damage", [shutil.rmtree, scramble])
def test_a_deleted_or_damaged_index_is_rebuilt(site, damage):
    damage(site.home / "chroma")
    found = search(site)
    assert found["results"][0]["document"].startswith("Hexworth")
    assert "vector index" in found["stages"]
    assert found["notes"] == []


def test_another_embedder_gets_vectors_of_its_own_and_spoils_none(site, firms, tmp_path):
    usual = Settings.load()
    folder = shutil.copytree(find_model(usual.embedder, usual.models_dir), tmp_path / "model")
    other, question = site.changed(embedder=folder, sparse=True), firms[0].prose_question
    assert "no vectors yet" in other.json("search", question)["notes"][0]
    other.invoke("ingest", firms[0].path)
    for each in (other, site):
        assert "dense" in each.json("search", question)["stages"]

    # The same name, with other weights behind it.
    weights = load_file(folder / "model.safetensors")
    table = next(name for name in weights if "word_embeddings" in name)
    weights[table] = np.roll(weights[table], 7, axis=0)
    save_file(weights, folder / "model.safetensors")
    found = other.json("search", question)
    assert "has changed since it embedded" in found["notes"][0]
    assert "Duluth" in found["results"][0]["text"]
