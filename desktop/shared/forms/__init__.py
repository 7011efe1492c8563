"""Forms that are opened from more than one screen."""
