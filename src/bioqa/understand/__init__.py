"""From what a visitor typed to typed queries: parsing, then resolving names and follow-ups."""
