"""Ranking the rows of tables, and the figures in sentences, by how well a phrase names them."""
