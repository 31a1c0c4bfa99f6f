"""Question to plan to facts to calculation, with no model."""
