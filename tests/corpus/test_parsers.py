import os
import subprocess
import sys
import time
from functools import partial

import pytest

from lazarus.corpus.ingest import parsers
from lazarus.corpus.ingest.parsers import Failed, run_apart, starting_early


def test_a_crash_a_hang_and_a_fault_each_cost_only_their_own_call():
    calls = {
        "crash": os.abort,
        "hang": partial(time.sleep, 600),
        "fault": partial(int, "x"),
        "noisy": partial(os.write, 1, b"noise"),
        "sound": partial(int, "7"),
    }

    results = dict(run_apart(calls.items(), processes=2, timeout=4))

    assert results == {
        "crash": Failed("it crashed the parser (Aborted)"),
        "hang": Failed("reading it took more than the limit of 4 seconds"),
        "fault": Failed(
            "it crashed the parser (ValueError: invalid literal for int() with base 10: 'x')"
        ),
        "noisy": 5,
        "sound": 7,
    }


def test_calls_run_side_by_side(tmp_path):
    """Opening a named pipe waits until another process opens its other end."""
    os.mkfifo(pipe := tmp_path / "pipe")
    calls = {"reader": pipe.read_text, "writer": partial(pipe.write_text, "hello")}

    assert dict(run_apart(calls.items(), processes=2, timeout=30))["reader"] == "hello"


def test_children_are_not_given_secrets(monkeypatch):
    monkeypatch.setenv("LAZARUS_LLM_API_KEY", "secret")
    call = partial(subprocess.getoutput, "env")

    ((_, environment),) = run_apart([(0, call)], processes=1, timeout=30)

    assert "PATH=" in environment and "LAZARUS_LLM_API_KEY" not in environment


def test_stopping_early_ends_the_children():
    calls = enumerate([os.getpid, partial(time.sleep, 600)])
    results = run_apart(calls, processes=1, timeout=600)

    _, child = next(results)
    results.close()

    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)


def test_a_child_that_started_early_has_the_readers_loaded_and_takes_the_first_call():
    call = partial(eval, "'pypdfium2' in __import__('sys').modules")

    with starting_early(1):
        assert dict(run_apart([(0, call)], processes=1, timeout=30)) == {0: True}
        assert dict(run_apart([(0, call)], processes=1, timeout=30)) == {0: False}


def test_a_child_that_started_early_is_ended_if_no_work_comes():
    with starting_early(1):
        [child] = parsers._EARLY

    assert child.poll() is not None and not parsers._EARLY


def test_ingest_starts_without_the_judge_and_the_agents():
    code = "import sys, lazarus.library; sys.exit('lazarus.wiring' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
