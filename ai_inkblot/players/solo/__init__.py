"""The AI in a game for one person: the Patient of a puzzle, or the Doctor to be stumped."""
