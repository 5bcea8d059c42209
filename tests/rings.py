"""A picture of a round maze, which no square lattice fits."""

from PIL import Image, ImageDraw

SIDE = 400
CENTRE, OUTER_RING = (200, 200), (200, 350)  # pixels, as (row, col)


def draw_rings(file, *, shut=False):
    """Three rings joined by spokes. The inner two have a gap each, unless the innermost is ``shut``."""
    picture = Image.new("RGB", (SIDE, SIDE), "white")
    pen = ImageDraw.Draw(picture)
    for radius, gap_at, gap in ((180, 0, 0), (120, 170, 24), (60, 20, 0 if shut else 50)):
        box = (200 - radius, 200 - radius, 200 + radius, 200 + radius)
        pen.arc(box, gap_at + gap, gap_at + 360, "black", 5)
    for spoke in ((200, 20, 200, 80), (200, 260, 200, 320)):
        pen.line(spoke, "black", 5)
    picture.save(file)
