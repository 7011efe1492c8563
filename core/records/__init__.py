"""A client's whole record: export, import, retention and erasure."""
