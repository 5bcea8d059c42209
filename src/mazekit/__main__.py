"""The ``mazekit`` program, and ``python -m mazekit``."""

import gc


def main() -> None:
    gc.set_threshold(100_000)  # imports make many objects and no garbage, so collecting often is waste
    from mazekit import cli

    cli.main()


if __name__ == "__main__":
    main()
