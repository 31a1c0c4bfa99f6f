"""Step 4: whose tables they are, and which are the financial statements."""
