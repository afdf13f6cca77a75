"""Line drawings of familiar things, and how one is fitted to a blot and painted over it."""
