"""Plumbing that knows nothing of mazes: limits, files, child processes and wording."""
