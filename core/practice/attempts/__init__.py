"""A trainee's attempts, and their debriefs."""
