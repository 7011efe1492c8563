"""Distortions in the record: suggested by the detectors, decided by the clinician."""
