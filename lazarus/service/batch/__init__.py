"""Many questions at once: from a list, a file, or companies by metrics, to a spreadsheet."""
