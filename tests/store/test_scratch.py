import subprocess
import sys

from lazarus.store.scratch import scratch_folder, sweep_scratch

KILLED = """
import os, pathlib, sys
from lazarus.store.scratch import scratch_folder
with scratch_folder(pathlib.Path(sys.argv[1])) as folder:
    (folder / "upload.pdf").touch()
    os._exit(9)
"""


def test_what_a_killed_process_left_is_removed_and_what_is_in_use_is_not(tmp_path):
    with scratch_folder(tmp_path) as used:
        subprocess.run([sys.executable, "-c", KILLED, tmp_path], check=False)
        assert list(tmp_path.rglob("upload.pdf"))

        sweep_scratch(tmp_path)

        assert (used.is_dir(), list(tmp_path.rglob("upload.pdf"))) == (True, [])
    assert list((tmp_path / "scratch").iterdir()) == []
