"""What code outside the node may use."""

from .runner import SkillRunner

__all__ = ["SkillRunner"]
