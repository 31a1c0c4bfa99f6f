"""A real OpenAI-compatible server with a tiny model. It proves the protocol, never accuracy."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from lazarus.models.download import find_model
from lazarus.settings import Settings
from tests.support.replies import CAPEX
from tests.support.servers import eventually, free_port, listening

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def endpoint(tmp_path):
    folder = find_model(MODEL, Settings.load().models_dir)
    if folder is None:
        pytest.skip(f"{MODEL} is not downloaded; run `make test-models`")
    port, log = free_port(), tmp_path / "server.log"
    program = Path(sys.executable).with_name("transformers")
    options = ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "OMP_NUM_THREADS": "1"}
    command = [program, "serve", folder, *options]
    with (
        log.open("w") as out,
        subprocess.Popen(command, env=offline, stdout=out, stderr=out) as server,
    ):
        try:
            eventually(lambda: listening(port) or server.poll() is not None)
            assert server.poll() is None, log.read_text()
            yield {"llm_model": str(folder), "llm_base_url": f"http://127.0.0.1:{port}/v1"}
        finally:
            server.kill()


def test_a_real_server_is_understood_and_its_nonsense_is_never_verified(engine, endpoint):
    small = {"profile": "small", "llm_reply_tokens": 24, "ks": (2,), "retries": 0}
    asking = engine.variant(**endpoint, **small, reasoner="llm", llm_judge=False)
    answer = asking.ask(CAPEX)
    (reply,) = [event for event in engine.audit.events(answer.id) if event["event"] == "reply"]
    assert not answer.endpoint_down
    assert answer.usage.prompt_tokens > 100
    assert reply.get("text") or "cut" in reply["error"]
    assert answer.status != "verified" or answer.value.amount == 128_000_000
