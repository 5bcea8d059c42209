"""Facts about a maze, and the marking of answers to it."""
