"""Where things were last seen. All users of a home share it; it says where to look, never what to grasp."""

from collections.abc import Iterable, Mapping

from carryon.memory.database import Database


class SceneMemory:
    def __init__(self, database: Database) -> None:
        self._database = database

    def whereabouts(self, usual: Mapping[str, str] | None = None) -> dict[str, str]:
        """The place of each object. Its `usual` place stands in until that place has been looked at."""
        visited = {place for (place,) in self._database.run("SELECT place FROM visited")}
        assumed = {name: place for name, place in (usual or {}).items() if place not in visited}
        return assumed | dict(self._database.run("SELECT object, place FROM whereabouts ORDER BY place"))

    def move(self, name: str, place: str) -> None:
        """An object has one row, so its new place and the loss of its old one are one write."""
        self._database.run("REPLACE INTO whereabouts (object, place) VALUES (?, ?)", name, place)

    def record(self, place: str, objects: Iterable[str]) -> None:
        """Replaces what is known of a place with what was seen there."""
        with self._database.transaction():
            self._database.run("INSERT OR IGNORE INTO visited VALUES (?)", place)
            self._database.run("DELETE FROM whereabouts WHERE place = ?", place)
            for name in objects:
                self.move(name, place)

    def erase(self) -> None:
        with self._database.transaction():
            self._database.run("DELETE FROM whereabouts")
            self._database.run("DELETE FROM visited")
