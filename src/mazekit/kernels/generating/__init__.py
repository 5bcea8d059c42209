"""Carving new mazes."""
