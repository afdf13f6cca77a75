"""Inkblot at the web table."""
