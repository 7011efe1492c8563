"""Clients and the caseload."""
