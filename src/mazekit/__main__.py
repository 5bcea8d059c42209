"""``python -m mazekit``."""

from mazekit.cli import main

if __name__ == "__main__":
    main()
