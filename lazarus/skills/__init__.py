"""Learned skills and experience memory, as frozen snapshots."""
