"""A client’s sessions, and what was done in them."""
