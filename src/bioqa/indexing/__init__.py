"""Keeping the index equal to the corpus: finding what changed, applying it, and watching for more."""
