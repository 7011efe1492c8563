"""The simulated client: what it hears, how it reacts, and its words."""
