"""Turn mazes into scenes. `maze_scene` puts together the walls, signs, shading and route."""
