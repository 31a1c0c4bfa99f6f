"""Step 3: the unit and scale of each figure."""
