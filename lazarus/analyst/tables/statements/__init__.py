"""One company's statements, joined across its filings."""
