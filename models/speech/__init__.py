"""Turning sound into words, and telling voices apart."""
