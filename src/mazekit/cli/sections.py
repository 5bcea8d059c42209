"""A command whose --help sorts its many options under headings."""

from __future__ import annotations

import click

# By the parameters' names. Those of no section come first, as the command's own.
_SECTIONS = {
    "Printing a PDF": "paper margin bleed wall_width ink font credit answer_key",
    "Start and goal": "start goals start_xy goals_xy",
    "Moves and costs": "diagonal radius turn_cost max_cost nearest any_angle mean_costs spacing",
    "The search": "algorithm algorithms trials seed time_limit",
    "Cutting and 3D printing": "cut cell_mm width_mm wall_mm height_mm base_mm",
    "Reading the file": "format wall shape page",
    "Reports and many files": "as_json csv jobs scheduler",
}


class Sectioned(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = {
            param.name: row
            for param in self.get_params(ctx)
            if isinstance(param, click.Option) and (row := param.get_help_record(ctx))
        }
        sections = {
            heading: [rows.pop(name) for name in names.split() if name in rows]
            for heading, names in _SECTIONS.items()
        }
        for heading, section in {"Options": list(rows.values()), **sections}.items():
            if section:
                with formatter.section(heading):
                    formatter.write_dl(section)
