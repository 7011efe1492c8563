"""The fictional cases: shipped, shared, edited and drafted."""
