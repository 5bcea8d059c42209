"""Scenes of mazes: walls, signs, shading and routes."""
