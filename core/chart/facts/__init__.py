"""The facts in a recap, and how a confirmed one enters the record."""
