"""Diagnose mistakes, propose skills, and gate them."""
