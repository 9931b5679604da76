"""Normalising names, and finding them in questions."""
