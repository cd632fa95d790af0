"""Plumbing that knows nothing of the game: files, options, progress, time limits and workers."""
