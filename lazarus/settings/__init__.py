"""One validated object, from arguments, then `LAZARUS_*`, then `lazarus.toml` in the home."""

import hashlib
import os
import tomllib
from pathlib import Path
from typing import Any, Self

from pydantic import SecretStr, ValidationError
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict, SettingsError

from lazarus.errors import InputError
from lazarus.settings.analyst import AnalystSettings
from lazarus.settings.audit import AuditSettings
from lazarus.settings.ingest import IngestSettings
from lazarus.settings.judge import JudgeSettings
from lazarus.settings.llm import LlmSettings
from lazarus.settings.loop import LoopSettings
from lazarus.settings.search import SearchSettings
from lazarus.settings.service import ServiceSettings
from lazarus.settings.storage import StorageSettings
from lazarus.values.filing import IndexProfile

#: The groups that can change an answer, and so make up the settings hash.
_ANSWERING = (AnalystSettings, JudgeSettings, LlmSettings, LoopSettings, SearchSettings)

#: What `profile = "paper"` means; anything set explicitly still wins.
PAPER: dict[str, Any] = {
    "parser": "pypdf",
    "chunker": "fixed",
    "chunk_tokens": 512,
    "chunk_overlap": 50,
    "embedder": "intfloat/e5-small-v2",
    "router": False,
    "summaries": False,
    "quantize": False,
    "facts": False,
    "unit_aware": False,
    "recompute": False,
    "retry_unproved": True,
}
#: Likewise `profile = "small"`, for a model of a few billion parameters on a CPU.
SMALL: dict[str, Any] = {
    "llm_compact": True,
    "llm_judge": False,
    "llm_grader": "none",
    "llm_reasoning_effort": "none",
    "llm_context_tokens": 4096,
    "llm_reply_tokens": 80,
    "llm_deadline": 600,
    "retry_unproved": True,
}
_PRESETS = {"paper": PAPER, "small": SMALL}


class Settings(
    StorageSettings,
    IngestSettings,
    SearchSettings,
    AnalystSettings,
    JudgeSettings,
    LlmSettings,
    LoopSettings,
    AuditSettings,
    ServiceSettings,
    BaseSettings,
):
    model_config = SettingsConfigDict(
        env_prefix="LAZARUS_", env_ignore_empty=True, frozen=True, extra="forbid"
    )

    @classmethod
    def load(cls, **overrides: Any) -> Self:
        """Read every source, or raise `InputError` naming the setting that is wrong."""
        given = _read_environment(cls) | {k: v for k, v in overrides.items() if v is not None}
        home = Path(given.get("home") or cls.model_fields["home"].default).expanduser()
        named = os.environ.get("LAZARUS_CONFIG")
        path = Path(named) if named else home / "lazarus.toml"
        values = (_read_toml(path) if named or path.exists() else {}) | given
        return cls._validated(_PRESETS.get(str(values.get("profile")), {}) | values)

    def changed(self, **changes: Any) -> Self:
        """A validated copy with some values replaced."""
        preset = _PRESETS.get(str(changes.get("profile")), {})
        return self._validated(self.model_dump() | preset | changes)

    @classmethod
    def _validated(cls, values: dict[str, Any]) -> Self:
        try:
            return cls(**values)
        except ValidationError as error:
            faults = (
                f"{'.'.join(map(str, fault['loc'])) or 'settings'}: {fault['msg']}"
                for fault in error.errors()
            )
            # Not chained: pydantic's own message would print the value, which may be a secret.
            raise InputError(f"Bad setting. {'; '.join(faults)}") from None

    @property
    def index_profile(self) -> IndexProfile:
        chunker = f"{self.chunker}-{self.chunk_tokens}-{self.chunk_overlap}"
        return IndexProfile(self.parser, chunker, self.embedder)

    def answering(self) -> dict[str, Any]:
        """The values that can change an answer, as JSON, with no secret among them."""
        names = {name for group in _ANSWERING for name in group.model_fields}
        names |= {"parser", "chunker", "chunk_tokens", "chunk_overlap"}
        plain = {name for name in names if not isinstance(getattr(self, name), SecretStr)}
        return self.model_dump(mode="json", include=plain - {"llm_api_key"})

    @property
    def hash(self) -> str:
        return hashlib.sha256(repr(sorted(self.answering().items())).encode()).hexdigest()[:16]


def _read_environment(settings: type[BaseSettings]) -> dict[str, Any]:
    try:
        return EnvSettingsSource(settings)()
    except SettingsError as error:
        raise InputError(f"Bad setting. Write a list as JSON, such as [10, 20]: {error}") from None


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read the settings in {path} as UTF-8 TOML: {error}") from error
    return {name.lower().removeprefix("lazarus_"): value for name, value in table.items()}
