"""The embedder, the reranker and the language model client."""
