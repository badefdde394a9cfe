"""The entry point of `segsim` and `python -m sim`."""

import atexit
import gc
import sys


def main() -> None:
    # Imports make much and free little, and nothing need be freed at the end. Without the
    # collector at those two times, a command starts sooner and answers Ctrl-C sooner.
    atexit.register(gc.freeze)
    try:
        gc.disable()
        try:
            from sim.cli.app import run_command
        finally:
            gc.freeze()
            gc.enable()
        run_command()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
