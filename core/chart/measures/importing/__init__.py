"""Reads a client's scores from a CSV file or a workbook, as people and forms lay them out."""
