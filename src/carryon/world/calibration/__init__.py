"""Where the cameras are: finding their poses, and keeping them."""
