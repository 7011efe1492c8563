"""The handle on the models, and the tasks that a wording model can earn."""
