"""Downloads from the SEC's EDGAR. Only `lazarus fetch` and `lazarus gazetteer` come here."""
