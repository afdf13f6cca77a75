"""What both front ends need to host Inkblot."""
