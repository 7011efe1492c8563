"""The `thoughtline` command."""

import multiprocessing
import sys


def main() -> None:
    multiprocessing.freeze_support()
    # Each branch imports only what it needs: commands need no Qt, and the window must open fast.
    if sys.argv[1:]:
        from desktop.cli.commands import run

        sys.exit(run(sys.argv[1:]))
    from desktop.app import open_window

    sys.exit(open_window())
