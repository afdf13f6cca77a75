"""Hosting The Truth: new days, seating, pacing and narration."""
