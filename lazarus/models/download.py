"""Models on disk. `download` is the only code that fetches one; all else loads from a folder."""

import os
import re
import shutil
from pathlib import Path

from filelock import FileLock

from lazarus.errors import ModelError

_HUB_NAME = re.compile(r"(?:\w[\w.-]*/)?\w[\w.-]*")
#: Settings, vocabularies and weights, but no code, pickle or export for another runtime.
_WANTED = ["*.json", "*.txt", "*.model", "*.safetensors"]
_UNWANTED = ["onnx/*", "openvino/*"]


def find_model(name: str, models_dir: Path) -> Path | None:
    """The folder that `name` is, or was downloaded to; None if there is neither."""
    given = Path(name).expanduser()
    if given.is_dir():
        return given
    folder = _folder_for(name, models_dir)
    return folder if _HUB_NAME.fullmatch(name) and folder.is_dir() else None


def download(name: str, models_dir: Path) -> Path:
    """Fetch a model from the Hugging Face hub unless it is here. It arrives whole or not at all."""
    if folder := find_model(name, models_dir):
        return folder
    if not _HUB_NAME.fullmatch(name):
        raise ModelError(f"The model {name} is neither a folder nor a name on the hub.")
    folder = _folder_for(name, models_dir)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f".{folder.name}.lock")):
            if not folder.is_dir():
                _fetch(name, folder)
    except Exception as error:  # the hub's client raises those of its HTTP library too
        reason = str(error).strip().partition("\n")[0]
        raise ModelError(f"Cannot download the model {name}: {reason}") from error
    return folder


def silence_libraries() -> None:
    """Switch telemetry off. The libraries read these when they are imported."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def _folder_for(name: str, models_dir: Path) -> Path:
    return models_dir.expanduser() / name.replace("/", "--")


def _fetch(name: str, folder: Path) -> None:
    silence_libraries()
    from huggingface_hub import snapshot_download

    partial = folder.with_name(f".{folder.name}.partial")
    # With the hub out of reach, the client would pass off a half-filled folder as the model.
    shutil.rmtree(partial, ignore_errors=True)
    snapshot_download(name, local_dir=partial, allow_patterns=_WANTED, ignore_patterns=_UNWANTED)
    if not any(partial.rglob("*.safetensors")):
        raise ModelError("it has no safetensors weights")
    shutil.rmtree(partial / ".cache", ignore_errors=True)
    partial.rename(folder)
