"""A class of pupils: its roster, a maze for each, and whose each answer is."""
