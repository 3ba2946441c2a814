"""Which pixels are which named object."""
