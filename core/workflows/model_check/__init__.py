"""Decides by measurement which tasks a wording model is given."""
