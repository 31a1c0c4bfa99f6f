"""Finding a line's figure in a company's filings."""
