"""Quantities, periods, concepts and formulas: pure functions and data."""
