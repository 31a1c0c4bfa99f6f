"""Step 3: the answer in words, with its working, table and citations."""
