"""Pictures as plain shapes, with their fonts, colours and legends. Nothing here knows of mazes."""
