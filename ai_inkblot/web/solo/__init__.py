"""The solo games in a browser."""
