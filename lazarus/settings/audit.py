"""How the audit trail is signed and shipped."""

from pydantic import BaseModel, Field, SecretStr


class AuditSettings(BaseModel):
    audit_key: SecretStr | None = Field(
        None,
        min_length=16,
        description="Signs the audit trail's checkpoints. Unset, it is chained but not signed.",
    )
    audit_collector_token: SecretStr | None = Field(
        None, description="The bearer or HEC token that `lazarus audit ship` sends over HTTP."
    )
