"""The party game Inkblot, with AI players who really look at the card."""
