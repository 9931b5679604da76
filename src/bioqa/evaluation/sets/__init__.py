"""Question sets on disk: JSON Lines, YAML and CSV."""
