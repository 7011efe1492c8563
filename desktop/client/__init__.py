"""One client's page, and the forms that its tabs share."""
