"""Which things a request needs, and the steps that bring them."""
