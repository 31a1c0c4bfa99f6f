"""The embedder, the reranker, the entailment model and the language model client."""
