"""What both front ends need to host The Truth."""
