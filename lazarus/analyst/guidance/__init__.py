"""What a company expects for a later period, and how the result compared with it."""

from lazarus.analyst.guidance.answering import GuidanceAnswers

__all__ = ["GuidanceAnswers"]
