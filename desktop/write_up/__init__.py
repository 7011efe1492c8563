"""The write-up: a recap, its note and what enters the record, side by side."""
