"""What the formats with one symbol for each cell share: ascii blocks, matrix, cube, levels and movingai.

`labels`, `headings`, `spacing`, `padding` and `digits` reduce a file's lines to rows of one character a cell.
`grid` turns those rows into arrays, and `gaps` finds the ends if none are marked.
"""
