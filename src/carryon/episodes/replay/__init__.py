"""Shows recorded episodes, from their saved state. Nothing here steps physics."""
