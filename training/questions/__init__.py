"""The question parser's training data and command."""
