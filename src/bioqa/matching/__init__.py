"""Ranking people for a pasted text, or by how like one person they are."""

from bioqa.matching.similar import similar_people
from bioqa.matching.text import match_text

__all__ = ["match_text", "similar_people"]
