"""Simulated sessions over cases and seeds: python -m benchmarks.bench OUT"""
