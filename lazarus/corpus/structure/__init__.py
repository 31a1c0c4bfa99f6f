"""A filing's items and notes, and the passages that search works on."""
