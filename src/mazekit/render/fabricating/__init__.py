"""Mazes to cut or to 3D-print: `settings` holds the sizes, `footprint` the walls, `files` the formats."""
