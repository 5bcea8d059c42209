import numpy as np
import pytest
from PIL import Image, ImageColor

import mazekit as mk
from mazekit.render.mazes import maze_scene
from mazekit.render.scene import palette


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("dearest", [9, 999])
def test_every_cost_is_written_and_none_covers_the_route(diagonal, dearest, tmp_path, monkeypatch):
    costs = np.random.default_rng(dearest).integers(1, dearest, (7, 9))
    found = mk.solve(mk.Maze(costs=costs, diagonal=diagonal), (0, 0), (6, 8))
    labels = maze_scene.cost_labels

    def route_pixels(change):
        monkeypatch.setattr(maze_scene, "cost_labels", lambda *arguments: change(labels(*arguments)))
        mk.draw(found, tmp_path / "a.png")
        pixels = np.asarray(Image.open(tmp_path / "a.png").convert("RGB"))
        return np.count_nonzero((pixels == ImageColor.getrgb(palette.ROUTE)).all(axis=2))

    written = []
    labelled = route_pixels(lambda texts: written.extend(texts) or texts)
    assert [int(text.text) for text in written] == costs.ravel().tolist()
    assert labelled >= 0.995 * route_pixels(lambda texts: texts[:1]) > 500
