"""From a typed recap to sorted sentences, and the facts in them."""
