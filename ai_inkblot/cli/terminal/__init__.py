"""Showing a game in a terminal and reading replies, whatever the game."""
