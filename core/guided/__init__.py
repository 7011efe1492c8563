"""Guided sessions: one engine, whose protocols are data in assets/protocols."""
