"""Programs that fit weights, each in a process of its own."""
