"""Widgets that know nothing of therapy."""
