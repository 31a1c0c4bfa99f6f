"""What a model says, as a proposal. It cites ids, and the service does the arithmetic."""
