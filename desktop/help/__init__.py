"""The manual, shown offline at the page for the screen in view."""
