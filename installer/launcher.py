"""The installed `beltwatch` command. The wheel keeps the source folders beside this file."""

import sys
from pathlib import Path


def main() -> int:
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    from app.cli.main import main as run_command

    return run_command()


if __name__ == "__main__":
    sys.exit(main())
