"""The machine-learning runtime. It knows nothing of therapy or the vault."""
