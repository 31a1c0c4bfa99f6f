"""A text as claims, each with the company, period and subject that it inherits."""
