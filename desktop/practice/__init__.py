"""Practice: cases, role-play, debrief and progress."""
