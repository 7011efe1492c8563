"""From a file or typed text to turns."""
