"""The shortest line among blocks, on a visibility graph that is built by brute force."""

import numpy as np
from scipy.sparse.csgraph import dijkstra


def barriers(blocked):
    """Open boxes, as centres and half sides, that no line may meet: walls, their seams, and pinches."""
    wall = np.pad(blocked, 1, constant_values=True)
    pinches = (wall[1:, 1:] & wall[:-1, :-1]) | (wall[1:, :-1] & wall[:-1, 1:])
    kinds = [
        (np.argwhere(blocked), (0.5, 0.5)),
        (np.argwhere(wall[1:] & wall[:-1]) - (0.5, 1), (1, 0.5)),
        (np.argwhere(wall[:, 1:] & wall[:, :-1]) - (1, 0.5), (0.5, 1)),
        (np.argwhere(pinches) - 0.5, (1e-6, 1e-6)),
    ]
    return np.vstack([at for at, _ in kinds]), np.vstack([np.tile(half, (len(at), 1)) for at, half in kinds])


def overlaps(here, theres, centres, halves):
    """For each line and box, how deep they overlap along the axis that parts them best."""
    middle, reach = (theres + here)[:, None] / 2 - centres, (theres - here)[:, None] / 2
    aside = abs(middle[..., 0] * reach[..., 1] - middle[..., 1] * reach[..., 0])
    across = (abs(reach[..., ::-1]) * halves).sum(-1) - aside
    return np.minimum((halves + abs(reach) - abs(middle)).min(-1), across)


def shortest_lines(blocked, start, goals, spacing):
    """The length to each goal."""
    wall = np.pad(blocked, 1, constant_values=True).astype(int)
    corners = np.argwhere(wall[1:, 1:] + wall[:-1, :-1] + wall[1:, :-1] + wall[:-1, 1:] == 1) - 0.5
    points, boxes = np.vstack([[start], goals, corners]), barriers(blocked)
    graph = np.zeros((len(points),) * 2)
    for index, here in enumerate(points):
        clear = (overlaps(here, points[index:], *boxes) <= 0).all(1)
        graph[index, index:] = clear * np.hypot(*((points[index:] - here) * spacing).T)
    lengths = dijkstra(graph, directed=False, indices=0)[1 : 1 + len(goals)]
    return np.where([goal == start for goal in goals], 0, lengths)


def shortest(blocked, start, goals, spacing=(1, 1)):
    return shortest_lines(blocked, start, goals, spacing).min()
