"""The searches of the Lazors solver."""
