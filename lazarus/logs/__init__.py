"""The audit trail: record, verify, export, ship."""
