"""Commands whose --help sorts their many options under headings."""

from __future__ import annotations

from typing import ClassVar

import click

_PRINTING = {"Printing a PDF": "paper margin bleed wall_width ink font credit answer_key"}
_FABRICATING = {"Cutting and 3D printing": "cut cell_mm width_mm wall_mm height_mm base_mm"}
_ENDS = {"Start and goal": "start goals start_xy goals_xy"}
_FILES = {
    "Reading the file": "format wall shape page",
    "Reports and many files": "as_json csv jobs scheduler",
}


class Sectioned(click.Command):
    """A command that reads mazes or boards."""

    # By the parameters' names. Those of no section come first, as the command's own.
    sections: ClassVar[dict[str, str]] = {
        **_ENDS,
        "Moves and costs": "diagonal radius turn_cost max_cost nearest any_angle mean_costs spacing",
        "The search": "algorithm algorithms trials seed time_limit",
        **_PRINTING,
        **_FABRICATING,
        **_FILES,
    }

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = {
            param.name: row
            for param in self.get_params(ctx)
            if isinstance(param, click.Option) and (row := param.get_help_record(ctx))
        }
        sections = {
            heading: [rows.pop(name) for name in names.split() if name in rows]
            for heading, names in self.sections.items()
        }
        for heading, section in {"Options": list(rows.values()), **sections}.items():
            if section:
                with formatter.section(heading):
                    formatter.write_dl(section)


class SectionedMouse(Sectioned):
    """A command that drives a micromouse."""

    sections: ClassVar[dict[str, str]] = {
        "Your mouse": "diagonal cell turn_speed top_speed acceleration turn_seconds",
        **_ENDS,
        **_FILES,
    }


class SectionedMaker(Sectioned):
    """A command that makes mazes."""

    sections: ClassVar[dict[str, str]] = {
        "Cells and outline": "size mix tiling outline mask text",
        "Passages": "algorithm braid crossings newest density solvable",
        "Ends and difficulty": "ends difficulty min_moves max_moves min_difficulty max_difficulty",
        "Splits and shards": "split split_by shard_size",
        **_PRINTING,
        **_FABRICATING,
    }
