"""Image-text models, ways of looking at a blot, and where on the card a thing was seen."""
