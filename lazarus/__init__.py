"""Answers about SEC filings that are checked, retried and recorded."""
