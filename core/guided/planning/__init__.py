"""Choosing the therapist's next move: what is allowed, and two ways to pick from it."""
