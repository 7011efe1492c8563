"""PHQ-9 and GAD-7."""
