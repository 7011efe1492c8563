"""The self-contained app's entry point."""

from desktop.cli import main

main()
