"""The data, seed and command behind each fitted part of bioqa."""
