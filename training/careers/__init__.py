"""The career tagger's data and training."""
