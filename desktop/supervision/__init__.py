"""Supervision: ratings, reviews, rubrics and hours."""
