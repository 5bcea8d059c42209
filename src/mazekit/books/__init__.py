"""Make a printable book of mazes.

`description` reads what the user asks for. `puzzles` chooses the mazes among the `styles`; `levels` grades
them. `layout` says where each goes; `front` and `pages` draw them, with the `phrases` set by `lettering`.
`making` puts it all together.
"""
