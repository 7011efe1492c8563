"""From turns to suggested distortions, risks, skills and techniques."""
