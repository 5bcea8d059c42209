"""Drawings of mazes, as picture files and as text.

A picture is made in two steps. `mazes` turns a maze into a scene, which is a list of plain shapes (a display
list, defined in `scene`); then one of the `writers` turns the scene into a file. `terminal` draws with
characters instead. `plan` has the walls of any tiling as lines and arcs, before any pixels.
Start reading at `drawing`, which chooses among them.
"""
