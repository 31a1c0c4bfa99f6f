"""Step 2: the period of each figure."""
