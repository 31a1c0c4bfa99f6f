"""Checking a memo: its file as text, and its verdicts as a report."""
