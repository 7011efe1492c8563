"""From the labelled examples in assets/ to the training set for each set of weights."""
