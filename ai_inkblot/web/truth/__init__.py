"""The Truth at the web table."""
