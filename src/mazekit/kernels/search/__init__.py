"""The general searches, which take any maze."""
