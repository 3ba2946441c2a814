"""From frames and masks to the obstacles round the arm."""
