"""A client’s record."""
