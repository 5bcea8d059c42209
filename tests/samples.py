"""A small file of each text format."""

from strategies import sketch

from mazekit.formats import encode

LEVELS = "2 3 4\n0 1 1\n****\n*.#*\n****\n----\n****\n*!..\n****\n----\n"
PASTED = LEVELS.split("\n", 2)[2]
CUBE = "\n".join(["1 1 1 1 1\n" + "0 0 0 0 1\n" * 4] * 5)
MATRIX = "2 0 1 0\n1 0 0 0\n1 1 0 3\n"
WALLS = "2 0 1 1 0\n0 0 dr 2 1.5\n0 1 u 3\n1 0 l -4\n1 1 \npath a 0 1 ur\n"
WALLS_CELLS = "0,0: dr 2,1.5\n0,1: u 3\n1,0: l -4\n1,1:  \n"
ASCII = "#######\n#S    #\n# ### #\n#   #E#\n#######\n"
SAMPLES = {
    "levels": LEVELS,
    "cube": CUBE,
    "cube sized": "2 4 2\n\n1 1 0 0\n0 1 0 0\n\n0 0 0 0\n0 1 1 1\n",
    "matrix": MATRIX,
    "matrix braces": "int m[2][3] = {\n  {2, 0, 1}, // top\n  {1, 0, 3},\n};\n",
    "walls": WALLS,
    "walls 2010": f'maze: 2 0:1 -> 1:0\n{WALLS_CELLS}"a:(0,1),u,r"\n',
    "walls 2019": f'size=2 start=(0,1) end=(1,0)\n{WALLS_CELLS}path:"a",(0,1),u,r;\n',
    "ascii": ASCII,
    "ascii blocks": ASCII.replace("#", "█"),
    "ascii floors": "S.#\n#.#\n\n#.#\n#.E\n",
    "json": encode(sketch("S#/.E"), "json").decode(),
}
