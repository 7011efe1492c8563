"""Sheets that a client takes away, fills in and brings back."""
