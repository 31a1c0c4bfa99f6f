"""The one source of truth: schema, migrations and original files."""
