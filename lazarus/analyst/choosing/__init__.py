"""Step 1: from a line and a period to the facts that give it."""
