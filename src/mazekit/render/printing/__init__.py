"""Put mazes on paper. Lengths are in points, 72 to the inch.

`paper` has a page's size and margins, and `settings` the rest of the user's choices. `fitting` scales a maze
into a box, `pages` turns shapes into pages that a press accepts, and `sheets` lays out a page for one maze.
"""
