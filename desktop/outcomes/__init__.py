"""The Outcomes screen."""
