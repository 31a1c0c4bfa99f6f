"""Records facts, answers and verdicts on the shared sets, and compares two recordings."""
