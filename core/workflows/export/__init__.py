"""A client's whole record as a file."""
