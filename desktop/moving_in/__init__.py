"""Moving in: a caseload from a spreadsheet, and a folder of old notes."""
