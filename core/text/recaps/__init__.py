"""Cuts a typed recap at its labels and punctuation."""
