"""Step 1: a grid's rows, columns, labels and headings."""
