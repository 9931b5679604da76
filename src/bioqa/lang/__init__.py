"""English: word tables, keyword terms and sentences."""
