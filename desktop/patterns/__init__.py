"""The Patterns tab."""
