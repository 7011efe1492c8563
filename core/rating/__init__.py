"""Rates a session against a rubric, one item at a time."""
