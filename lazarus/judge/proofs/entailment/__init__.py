"""The proof of a clause in words: a passage that it quotes, or one that entails it."""

from lazarus.judge.proofs.entailment.entailer import Entailer, Entailment, PassageReader

__all__ = ["Entailer", "Entailment", "PassageReader"]
