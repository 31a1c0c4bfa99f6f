"""The files that install and deploy Lazarus. Package indexes here are folders, or a closed port."""

import os
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml

from tests.support.servers import free_port

ROOT = Path(__file__).parents[2]
PINNED = re.search(r"^torch==(\S+)", (ROOT / "requirements.txt").read_text(), re.MULTILINE)[1]


def install_torch(index, target):
    """With real pip, and none of this machine's pip settings."""
    variables = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    variables |= {"PIP_CONFIG_FILE": os.devnull, "PIP_TARGET": str(target), "no_proxy": "*"}
    command = ["sh", "scripts/install-torch.sh", sys.executable, index]
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)


def test_torch_comes_from_its_own_index(tmp_path):
    (folder := tmp_path / "index" / "torch").mkdir(parents=True)
    name, info = f"torch-{PINNED}+cpu-py3-none-any.whl", f"torch-{PINNED}+cpu.dist-info"
    (folder / "index.html").write_text(f'<!DOCTYPE html><a href="{name}">{name}</a>')
    with ZipFile(folder / name, "w") as wheel:
        metadata = f"Metadata-Version: 2.1\nName: torch\nVersion: {PINNED}+cpu\n"
        wheel.writestr(f"{info}/METADATA", metadata)
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")
    result = install_torch(folder.parent.as_uri(), tmp_path / "installed")
    assert (tmp_path / "installed" / info).is_dir(), result.stderr


def test_an_index_out_of_reach_does_not_stop_the_install(tmp_path):
    result = install_torch(f"http://127.0.0.1:{free_port()}", tmp_path)
    assert (result.returncode, "several gigabytes" in result.stderr) == (0, True)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, PyPI has the CPU build")
def test_make_asks_for_the_cpu_build_unprompted():
    command = ["make", "--dry-run", "--always-make", "install"]
    plan = subprocess.check_output(command, cwd=ROOT, env={"PATH": os.environ["PATH"]}, text=True)
    assert re.search(r"install-torch\.sh .*/whl/cpu.*--requirement", plan, re.DOTALL)


@pytest.fixture
def services():
    return yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]


def test_each_replica_has_one_fixed_port(services):
    published = [(port, each) for each in services.values() for port in each.get("ports", ())]
    assert [port for port, _ in published] == ["127.0.0.1:8000:8000", "127.0.0.1:8001:8000"]
    assert not any("deploy" in each for _, each in published)


def test_the_shipper_gets_the_collectors_token_beside_the_common_settings(services):
    given, common = (services[name]["environment"].keys() for name in ("shipper", "worker"))
    assert given == common | {"LAZARUS_AUDIT_COLLECTOR_TOKEN"}
