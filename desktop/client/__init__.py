"""One client's page, which holds their tabs."""
