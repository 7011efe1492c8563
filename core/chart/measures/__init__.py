"""Questionnaire scores over time."""
