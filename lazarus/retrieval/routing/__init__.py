"""What a search looks for, and in which filings."""
