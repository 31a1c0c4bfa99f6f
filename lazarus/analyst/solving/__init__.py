"""Step 2: the arithmetic over the facts, and what it shows."""
