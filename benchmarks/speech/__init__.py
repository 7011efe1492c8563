"""Benchmarks for speech to text."""
