"""Inkblot in the terminal. No rule lives here."""
