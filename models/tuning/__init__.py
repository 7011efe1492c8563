"""Trains small weights from plain files. Needs the `train` extra."""
