"""A micromouse's fastest run."""
