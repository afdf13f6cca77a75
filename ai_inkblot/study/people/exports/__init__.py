"""Files of responses as survey and experiment platforms export them.

`files` opens them as `tables`, `platforms` leaves out what is no answer, and `layouts` finds which cells make a trial.
`screens` and `questions` help those two, and `account` keeps what was used and left out.
"""
