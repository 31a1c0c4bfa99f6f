"""The claims of an answer, and the checks on them."""
