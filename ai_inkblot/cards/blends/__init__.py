"""The generator ink3, whose blots are several things at once. Saved games depend on every number in this package."""
