"""The data and command that fit when bioqa answers and when it declines."""
