"""The window and the command line. Both call the same use cases."""
