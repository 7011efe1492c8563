"""Sending a session to a supervisor, and having it come back."""
