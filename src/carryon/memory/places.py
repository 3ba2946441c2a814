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

    def tell(self, whereabouts: Mapping[str, str]) -> None:
        """An object has one row, so its new place and the loss of its old one are one write."""
        with self._database.transaction():
            for name, place in whereabouts.items():
                self._database.run("INSERT OR IGNORE INTO visited VALUES (?)", place)
                self._database.run("REPLACE INTO whereabouts (object, place) VALUES (?, ?)", name, place)

    def record(self, views: Mapping[str, Iterable[str]]) -> None:
        """Replaces what is known of some places with what was seen there."""
        with self._database.transaction():
            for place, names in views.items():
                self._database.run("INSERT OR IGNORE INTO visited VALUES (?)", place)
                self._database.run("DELETE FROM whereabouts WHERE place = ?", place)
                self.tell(dict.fromkeys(names, place))

    def erase(self) -> None:
        with self._database.transaction():
            self._database.run("DELETE FROM whereabouts")
            self._database.run("DELETE FROM visited")
