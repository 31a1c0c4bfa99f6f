"""Files that are sent with a request."""

import re
from pathlib import Path

from flask import request
from flask_openapi.models.file import FileStorage
from werkzeug.exceptions import RequestEntityTooLarge

from lazarus.errors import InputError, StoreError
from lazarus.service.http.guards import MEGABYTE, held
from lazarus.service.http.replica import current_replica
from lazarus.store.scratch import scratch_folder

#: What a file system allows in a name, with room to spare.
_NAME_BYTES = 200
NO_FILE = "Send `file` as a file with a name, as curl does with -F file=@NAME."


def receive(file: FileStorage, max_file_mb: int) -> Path:
    """Save an upload under its own name, in a folder that lasts as long as the work."""
    if "file" not in request.files:
        raise InputError(NO_FILE)
    try:
        folder = held().enter_context(scratch_folder(current_replica().engine.settings.home))
        path = Path(folder, plain_name(file.filename or ""))
        file.save(path)
    except OSError as error:
        raise StoreError(f"Cannot keep the upload: {error.strerror}") from error
    if path.stat().st_size > max_file_mb * MEGABYTE:
        raise RequestEntityTooLarge(f"The limit is {max_file_mb} MB.")
    return path


def plain_name(given: str) -> str:
    """The last part of a path, without what a header or a file system would refuse."""
    name = re.sub(r'[\x00-\x1f\x7f<>:"|?*]', "_", re.split(r"[/\\]", given)[-1])
    return name.encode()[-_NAME_BYTES:].decode(errors="ignore").strip(". ") or "upload"
