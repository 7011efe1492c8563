"""Reads a caseload from a CSV file or a workbook."""
