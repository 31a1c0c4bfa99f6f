"""Step 5: what each figure is: its measure, basis, members, length and sign."""
