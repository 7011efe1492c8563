"""Reads a file or typed text into turns."""
