"""From findings to the answer that a reader sees."""
