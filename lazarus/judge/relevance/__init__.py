"""Whether an answer, true or not, answers the question that was asked."""
