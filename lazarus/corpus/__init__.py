"""Files in; filings, pages, passages, tables and facts out."""
