"""From spoken words to short written lines that still say the same."""
