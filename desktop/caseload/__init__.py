"""The Caseload screen."""
