"""A filing's page as the viewer and the evidence file show it: text, tables and marks."""
