"""The folder that holds the app's data."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    return Path(os.environ.get("THOUGHTLINE_HOME") or platformdirs.user_data_dir("Thoughtline"))
