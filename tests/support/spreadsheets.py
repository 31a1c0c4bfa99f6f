"""Files as a real spreadsheet program saves them."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest


def saved_by_libreoffice(book, path):
    """Open an openpyxl workbook there, and save it in the format that `path` ends in."""
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    with tempfile.TemporaryDirectory() as folder:
        book.save(draft := Path(folder, f"{path.stem}.xlsx"))
        profile = f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"
        saving = ["--convert-to", path.suffix[1:], "--outdir", path.parent, draft]
        subprocess.run(["soffice", profile, "--headless", *saving], check=True, capture_output=True)
    return path
