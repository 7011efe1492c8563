"""Reads a session for risk, several turns at a time."""
