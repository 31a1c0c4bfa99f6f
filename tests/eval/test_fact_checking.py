import gzip
import json

import pytest

from tests.support.filings import cover
from tests.support.sites import Site

CLAIMS = [
    ("a", "The company does not use derivatives.", True),
    ("b", "The company breeds racehorses.", False),
    ("c", "The company is run by a poet.", True),
]


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "findver"
    (folder / "filings").mkdir(parents=True)
    lines = (*map(str, cover("Acme Anvil Corp", 2023)), "We do not use derivatives.")
    page = f"<html><body>{''.join(f'<p>{line}</p>' for line in lines)}</body></html>"
    (folder / "filings" / "ACME_10-K.html.gz").write_bytes(gzip.compress(page.encode()))
    shared = {"kind": "ie", "doc": "ACME_10-K", "peers": {"credulous": "entailed"}}
    rows = ({"id": id, "claim": claim, "true": true, **shared} for id, claim, true in CLAIMS)
    (folder / "claims.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return folder


def run(data, *options, status=0):
    site = Site(data.parent / "home", {"dense": False, "rerank": False})
    where = ("--data", data, "--out", data.parent / "run")
    return site.invoke("eval", "findver", *where, *options, status=status)


def test_verdicts_are_scored_by_their_labels_and_a_finished_run_is_not_repeated(data):
    assert "Accuracy               66.7% (2 of 3" in run(data).stdout
    summary = json.loads((data.parent / "run" / "summary.json").read_text())
    assert summary["rates"]["true_supported"]["value"] == 0.5
    assert summary["rates"]["false_supported"]["value"] == 0
    assert summary["peers"]["credulous"]["false_supported"]["value"] == 1
    assert "verifying" not in run(data).stderr


def test_a_missing_filing_and_an_option_for_questions_are_named(data):
    assert "--oracle" in run(data, "--oracle", status=1).output
    (data / "filings" / "ACME_10-K.html.gz").unlink()
    assert "ACME_10-K.html.gz is missing" in run(data, status=1).output
