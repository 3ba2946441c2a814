"""Draws the pictures against which the planner matches a user's, in the built-in scenes."""

from carryon.bench.planning.pictures import photograph
from carryon.config.scene_files import BUILT_IN_SCENES
from carryon.world.catalogue import load_catalogue

VIEWS, SEED, SIDE = 4, 100, 64

for name, pictures in photograph(load_catalogue("household").names, VIEWS, SEED).items():
    for view, picture in enumerate(pictures):
        path = BUILT_IN_SCENES / "pictures" / f"{name.replace(' ', '_')}-{view}.jpg"
        picture.resize((SIDE, SIDE)).save(path, quality=92)
