"""The light board's parts, a file for each."""
