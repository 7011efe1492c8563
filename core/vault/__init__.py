"""The encrypted vault: keys, tables and migrations."""
