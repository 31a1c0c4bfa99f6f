"""The companies that a text names, whether or not the corpus has them."""
