"""English as clinicians type it: sentences, labels, shorthand, numbers and dates."""
