import interpreted
from hypothesis import given
from strategies import mazes

import mazekit as mk

ANSWERS = """[
    (found.path.tolist(), found.cost, found.visited.tolist())
    for options in [{"algorithm": name} for name in ("auto", "astar", "dijkstra", "bfs", "dfs")]
        + [{"algorithm": "random", "trials": 7, "seed": 2**64 - 3}]
    for found in [mk.solve(value, record=True, **options)]
], mk.distances(value).tolist()"""


def test_compiled_and_interpreted_kernels_agree():
    samples = [mk.Maze(shape=(90, 90), start=(0, 0), goals=[])]

    @given(mazes())
    def collect(maze):
        samples.append(maze)

    collect()
    assert interpreted.evaluate(ANSWERS, samples) == [
        eval(ANSWERS, {"mk": mk, "value": maze}) for maze in samples
    ]
