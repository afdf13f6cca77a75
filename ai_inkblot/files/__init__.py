"""Plumbing for files: users' tables, downloads, where things lie, and the cache."""
