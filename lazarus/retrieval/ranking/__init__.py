"""From the scores of each path to one order of pages."""
