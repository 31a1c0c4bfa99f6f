import os
import subprocess
import sys
from pathlib import Path

from lazarus.service.access import create_key
from tests.support.service import client_for, serving


def test_schemathesis_finds_no_fault(firm, tmp_path):
    key = create_key(firm, "fuzzer", "admin")
    with serving(firm) as server:
        run = subprocess.run(
            [
                Path(sys.executable).with_name("schemathesis"),
                *("run", f"{server.url}/openapi.json", "-H", f"Authorization: Bearer {key}"),
                *("--max-examples", "10", "--seed", "1", "--generation-database", "none"),
                # No schema can say that a file must be a filing, or a batch must hold a question.
                *("--exclude-checks", "positive_data_acceptance"),
            ],
            cwd=tmp_path,
            env=os.environ | {"NO_PROXY": "127.0.0.1"},
            capture_output=True,
            text=True,
        )
    assert run.returncode == 0, run.stdout + run.stderr


def test_the_description_asks_for_a_key_only_once_the_service_does(firm):
    client = client_for(firm)

    def secured():
        paths = client.get("/openapi.json").json["paths"]
        return {path for path in paths if any("security" in op for op in paths[path].values())}

    assert secured() == set()
    create_key(firm, "ann")
    assert set(client.get("/openapi.json").json["paths"]) - secured() == {"/healthz", "/readyz"}
