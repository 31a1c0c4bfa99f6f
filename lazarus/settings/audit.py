"""How the audit trail is signed and shipped."""

from pydantic import BaseModel, Field, SecretStr


class AuditSettings(BaseModel):
    audit_key: SecretStr | None = Field(None, description="Signs the audit trail's checkpoints.")
