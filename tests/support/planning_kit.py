"""Planners in small homes, and servers on loopback for them to talk to."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import yaml

from carryon.bench.planning.world import TABLE, Home
from carryon.config.rig import Rig
from carryon.config.settings import Settings
from carryon.memory.places import SceneMemory
from carryon.memory.users import UserMemory
from carryon.nodes.planner.service import PlannerService
from carryon.world.catalogue import load_catalogue


class Robot:
    """A planner and its home. `scene` is a built-in scene's name, or tags by object."""

    def __init__(self, folder, scene="lunch", where=None, **rig):
        if isinstance(scene, dict):
            objects = [
                {
                    "name": name,
                    **(tags if isinstance(tags, dict) else {"tags": tags.split(", ") if tags else []}),
                }
                for name, tags in scene.items()
            ]
            scene = folder / "scene.yml"
            scene.write_text(yaml.safe_dump({"catalogue": {"objects": objects}}))
        self.where = where or dict.fromkeys(load_catalogue(str(scene)).names, TABLE)
        self.planner = PlannerService(
            Settings(home=folder / "home", scene=str(scene)), Rig.model_validate(rig)
        )

    def say(self, text, user="ada", **options):
        """Each request finds the home as it was at the start."""
        self.home = Home(self.where)
        return self.home.say(self.planner, text, user, **options)

    def knows(self, user="ada"):
        return [str(fact) for fact in UserMemory(self.planner.database, user).facts()]

    def whereabouts(self):
        return SceneMemory(self.planner.database).whereabouts()


def covered(food):
    return dict.fromkeys(["pot", "bowl", "plate", "tray"], TABLE) | {"lid": "pot", food: "pot"}


@contextmanager
def serving(answer):
    """The URL of a server that replies with `answer(path, body, headers)`: JSON, or a bare status code."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = answer(self.path, json.loads(body or "null"), self.headers)
            self.send_response(reply if isinstance(reply, int) else 200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"detail": "refused"} if isinstance(reply, int) else reply).encode())

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
