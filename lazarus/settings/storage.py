"""Where things are kept."""

from pathlib import Path

from pydantic import BaseModel, Field, SecretStr, field_validator


class StorageSettings(BaseModel):
    home: Path = Field(Path("~/.lazarus"), validate_default=True, description="The data folder.")
    database_url: SecretStr | None = Field(
        None, description="A PostgreSQL URL. Unset, the store is SQLite in the data folder."
    )
    files_dir: Path | None = Field(
        None, description="A shared folder for the original files, in place of `HOME/files`."
    )
    models_dir: Path = Field(
        Path("~/.cache/lazarus/models"), description="Where downloaded models are kept."
    )
    reply_cache: Path | None = Field(
        None,
        description="A folder of a model's replies, reused for the same prompt. For evaluation.",
    )
    chroma_url: SecretStr | None = Field(
        None, description="A Chroma server. Unset, the vector index is a folder in the data folder."
    )
    audit_checkpoints: Path | None = Field(
        None,
        description="The file that keeps copies of signed checkpoints, in place of "
        "`HOME/checkpoints.jsonl`. Put it where the database's administrator cannot write.",
    )
    queue_url: SecretStr | None = Field(
        None,
        description="A `redis://` URL, or `rediss://` for verified TLS. Set, `lazarus worker` "
        "runs ingests and evaluations.",
    )
    queue_redelivery: int = Field(
        600, ge=1, description="Seconds after which an unfinished job goes to another worker."
    )
    cached_filings: int = Field(
        48, ge=1, description="How many filings a process keeps parsed and indexed in memory."
    )

    @property
    def checkpoint_file(self) -> Path:
        return self.audit_checkpoints or self.home / "checkpoints.jsonl"

    @field_validator("home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return home.expanduser().absolute()
