"""From the labelled examples to the training set for each classifier."""
