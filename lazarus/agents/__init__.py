"""The retrieval, reasoning and judge agents, and the loop that runs them."""
