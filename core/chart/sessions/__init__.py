"""A client's sessions and contacts."""
