"""Drawings of a maze and a route through it: `terminal` makes text, and `saving` makes files."""
