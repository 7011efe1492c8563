"""File readers, and English as clinicians and clients use it."""
