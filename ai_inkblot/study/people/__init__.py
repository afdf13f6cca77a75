"""The people's side of a study: reading their answers, and measuring agreement with them."""
