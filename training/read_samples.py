"""Reads the sample sessions afresh. Run it after changing a sample, or retraining a reader."""

from contextlib import closing

from core.tasks.toolkit import LocalToolkit
from core.workflows import sample_readings

if __name__ == "__main__":
    with closing(LocalToolkit()) as toolkit:
        sample_readings.FILE.write_bytes(sample_readings.read_samples(toolkit))
