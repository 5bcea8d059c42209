"""A small board of each routing family, as the texts of its files, and a sound answer to it."""

GRID = "4 3 2 5\n1 1 1 1\n1 -1 7 1\n1 1 1 1\n1 1 1 1\n1 1 -1 1\n1 12 1 1\n"
NETLIST = "2\n1 1 0 0 1 3 0\n2 1 0 2 2 3 2\n"
STAMP = "# Two nets\nd 4 3 2\np 0 0 0 3 0 0\np 0 2 0 3 2 1\nw 1 1 0\n"
ADC = "SIZE 4X3X2\nLINE_NUM 2\nLINE#1 (0,0,1) (3,0,1)\nLINE#2 (0,2,1) (3,2,2)\n"
FLOW = "R...R\nGB..B\n....G\nY...Y\n"

FILES = {"course": (GRID, NETLIST), "stamp": (STAMP,), "adc": (ADC,), "flow": (FLOW,)}
ANSWERS = {
    "course": "2\n1\n1 0 0\n1 1 0\n1 2 0\n1 3 0\n0\n2\n1 0 2\n1 1 2\n1 2 2\n1 3 2\n3 3 2\n2 3 2\n0\n",
    "stamp": '{"status": "solved", "routed": 2, "nets": 2, "cost": 8, "wires": [\n'
    '{"net": "1", "path": [[0, 0, 0], [0, 0, 1], [0, 0, 2], [0, 0, 3]]},\n'
    '{"net": "2", "path": [[0, 2, 0], [0, 2, 1], [0, 2, 2], [0, 2, 3], [1, 2, 3]]}]}\n',
    "adc": "SIZE 4X3X2\nLAYER 1\n1,1,1,1\n0,0,0,0\n2,2,2,2\nLAYER 2\n0,0,0,0\n0,0,0,0\n0,0,0,2\n",
    "flow": "RRRRR\nGBBBB\nGGGGG\nYYYYY\n",
}
