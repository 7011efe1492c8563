"""Appointments and promised calls."""
