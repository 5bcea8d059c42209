"""Searches and indexes that are quicker on one kind of square maze. `search.fast` says when each applies."""
