"""Lazors: place blocks so that laser beams light every target."""
