"""What the terminal and the web table both need to host Inkblot: a new game, and a game in words."""
