"""What bears a claim out: printed figures, arithmetic over them, and passages."""
