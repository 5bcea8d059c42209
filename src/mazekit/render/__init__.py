"""Drawings: `terminal` makes text, `maze_scene` a scene of plain shapes, and `saving` a file of either."""
