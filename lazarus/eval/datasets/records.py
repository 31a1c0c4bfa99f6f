"""Reading JSON into typed records, with errors that name the place."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from lazarus.errors import InputError

T = TypeVar("T", bound=BaseModel)


def read_json(path: Path, model: type[T], format: str) -> T:
    return validated(_text(path), model, f"{path} is not in {format} format")


def read_json_lines(path: Path, model: type[T], format: str) -> Iterator[T]:
    for number, line in enumerate(_text(path).split("\n"), start=1):
        if line.strip():
            yield validated(line, model, f"Line {number} of {path} is not in {format} format")


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text.") from error


def validated(text: str, model: type[T], complaint: str) -> T:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise InputError(f"{complaint}. {place and place + ': '}{fault['msg']}.") from error
