"""Answers that are tables: whole statements over time, and the tables that a filing prints."""
