"""Hosting Inkblot: new games, dealing, seating, pacing, the reveal, and what typed text means."""
