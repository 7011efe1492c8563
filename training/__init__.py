"""Makes the shipped weights. The app runs without this package."""

from pathlib import Path

EXAMPLES = Path(__file__).with_name("examples")
