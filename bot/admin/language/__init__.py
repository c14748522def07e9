"""Examples for the language model, retraining on them, and choosing the model that serves."""
