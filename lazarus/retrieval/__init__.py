"""Finding the pages that a question is about."""
