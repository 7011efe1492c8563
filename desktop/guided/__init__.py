"""The Guided session tab."""
