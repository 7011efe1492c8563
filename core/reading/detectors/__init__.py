"""From turns to suggested distortions, skills and techniques."""
