"""Reads a folder of old notes, and finds the client and the day of each."""
