"""Counting and explaining a maze's routes."""
