"""The entry point of `segsim` and `python -m sim`."""

import sys


def main() -> None:
    try:
        from sim.cli.app import run_command

        run_command()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
