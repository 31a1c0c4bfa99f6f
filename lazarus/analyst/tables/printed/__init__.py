"""The tables that a filing prints: breakdowns, schedules and reconciliations."""
