"""What is known of things."""
