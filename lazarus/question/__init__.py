"""From the text of a question to one typed request."""
