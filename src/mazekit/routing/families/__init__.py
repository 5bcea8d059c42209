"""A module for each family of routing files: its board, and its answer file."""
