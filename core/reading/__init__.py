"""What the models draw from a session. Nothing here touches the vault."""
