"""Motions that the shield tries: as asked, bent, round an obstacle, or away from one."""
