"""The answer to a question, and how near a guess is."""
