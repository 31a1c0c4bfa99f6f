"""Tables as laid out, and their reading into typed figures."""

from lazarus.corpus.tables.aspects.signs import amount_named
from lazarus.corpus.tables.layout.grid import Grid, SourceCell, Tagged, grid_from_rows
from lazarus.corpus.tables.reading import type_tables

__all__ = ["Grid", "SourceCell", "Tagged", "amount_named", "grid_from_rows", "type_tables"]
