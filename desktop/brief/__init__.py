"""The Brief tab."""
