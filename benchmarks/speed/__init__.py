"""Each part beside its yardstick, on one machine: python -m benchmarks.speed --data DATA"""
