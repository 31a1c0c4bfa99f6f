"""Which figure of a filing a claim's words mean, whatever value the claim gives it."""
