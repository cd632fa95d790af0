"""The classic board's parts, a file for each."""
