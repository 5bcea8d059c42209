"""The colours that the page shares with saved pictures. Each becomes a CSS variable of the light theme."""

from mazekit.lazors.scene import BEAM, FILLS
from mazekit.render.scene import palette
from mazekit.routing.colours import CLASH

_SAME_NAME = ("route", "start", "goal", "up", "down", "reached", "remove", "margin", "ink", "faint", "label")

COLOURS = {
    **{name: getattr(palette, name.upper()) for name in _SAME_NAME},
    **{f"block-{kind.lower()}": FILLS[kind] for kind in "ABCD"},
    **{"floor": palette.PAPER, "wall": palette.INK, "worst": palette.ONE_WAY, "wave": palette.FRONTIER},
    **{"route-on-picture": palette.ROUTE, "beam": BEAM, "clash": CLASH, "dear": palette.COST[-1]},
    **{"heat": " ".join(palette.HEAT), "cost": " ".join(palette.COST[1:]), "speed": " ".join(palette.SPEED)},
}
