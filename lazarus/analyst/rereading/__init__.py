"""A second reading of a question, with no grammar, and the choice between it and the first."""
