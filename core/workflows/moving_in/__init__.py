"""Brings a practice in: its clients from a spreadsheet, and its old notes from a folder."""
