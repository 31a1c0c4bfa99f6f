"""A follow-up such as "and the year before?", written out as a question that stands alone."""

from lazarus.question.follow_up.rewriting import Read, standing_alone

__all__ = ["Read", "standing_alone"]
