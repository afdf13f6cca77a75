"""The recipe that makes InkCLIP: `python -m ai_inkblot.training`."""
