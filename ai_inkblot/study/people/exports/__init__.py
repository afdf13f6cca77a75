"""Files of responses as survey and experiment platforms export them.

`files` and `records` open them as `tables`, `platforms` leaves out what is no answer, `long` and `wide` find which
cells make a trial, and `trials` reads those. `account` keeps what was used and what was left out.
"""
