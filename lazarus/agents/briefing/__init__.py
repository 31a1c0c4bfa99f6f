"""What a model is shown: ranked facts and whole passages, each under an id."""
