"""What a wording model is tuned on."""
