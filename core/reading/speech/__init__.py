"""From sound to turns."""
