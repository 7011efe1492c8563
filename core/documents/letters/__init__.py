"""Letters to the doctor, and at discharge."""
