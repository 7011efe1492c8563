"""Creating, opening and restoring a vault."""
