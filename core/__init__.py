"""The clinical logic, one package per idea."""
