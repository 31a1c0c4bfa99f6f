"""How the audit trail is signed and shipped."""

from pathlib import Path

from pydantic import BaseModel, Field, SecretStr


class AuditSettings(BaseModel):
    audit_key: SecretStr | None = Field(
        None,
        min_length=16,
        description="Signs the audit trail's checkpoints. Unset, it is chained but not signed.",
    )
    audit_checkpoints: Path | None = Field(
        None,
        description="The file that keeps copies of signed checkpoints, in place of "
        "`HOME/checkpoints.jsonl`. Put it where the database's administrator cannot write.",
    )
    audit_collector_token: SecretStr | None = Field(
        None, description="The bearer or HEC token that `lazarus audit ship` sends over HTTP."
    )
