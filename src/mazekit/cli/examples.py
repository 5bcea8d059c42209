"""``mazekit examples``."""

from __future__ import annotations

import click

from mazekit.cli import console
from mazekit.examples import ALL_EXAMPLES, PREFIX, example_bytes


@click.command("examples")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """List the example mazes and boards, or print the file of the one called NAME.

    Any command that reads a maze or a board takes example:NAME in place of a file.

    \b
    Examples:
      mazekit examples
      mazekit examples tower > my-tower.txt
    """
    if name is not None:
        console.out_bytes(example_bytes(name.removeprefix(PREFIX)))
        return
    width = max(map(len, ALL_EXAMPLES))
    for key, example in ALL_EXAMPLES.items():
        console.out(f"{PREFIX}{key:{width}}  {example.about}")
    console.out(f"\nTry: mazekit solve {PREFIX}{next(iter(ALL_EXAMPLES))}")
