"""Pretrained models that find objects by name or by reference picture."""
