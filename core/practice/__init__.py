"""Role-play with simulated clients."""
