"""Screens: which companies meet a condition on their figures, or disclose something."""
