"""Servers that lay their frames out as openpi, StarVLA, OpenVLA-OFT and GR00T do, and vla-eval's own.

They share no code with the clients. Each wraps `infer`, a function from a request to actions.
"""

import base64
import contextlib
import io
import json
import threading
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import msgpack
import numpy as np
import zmq
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve


def pack(message):
    def plain(value):
        if isinstance(value, np.generic):
            return {b"__npgeneric__": True, b"data": value.item(), b"dtype": value.dtype.str}
        return {
            b"__ndarray__": True,
            b"data": value.tobytes(),
            b"dtype": value.dtype.str,
            b"shape": value.shape,
        }

    return msgpack.packb(message, default=plain)


def unpack(frame):
    def array(content):
        if b"__ndarray__" not in content:
            return content
        return np.frombuffer(content[b"data"], content[b"dtype"]).reshape(content[b"shape"])

    return msgpack.unpackb(frame, object_hook=array)


@contextlib.contextmanager
def _in_thread(server, scheme):
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"{scheme}://127.0.0.1:{server.socket.getsockname()[1]}"
    finally:
        server.shutdown()


def socket_server(reply_to, metadata=None, port=0, api_key=None, **options):
    """Greets, then answers each frame. An exception goes out as text, before the close code 1011."""

    def handle(socket):
        with contextlib.suppress(ConnectionClosed):
            socket.send(pack(metadata or {}))
            for frame in socket:
                try:
                    reply = reply_to(unpack(frame))
                except Exception:
                    socket.send(traceback.format_exc())
                    socket.close(1011)
                    return
                socket.send(reply if isinstance(reply, bytes) else pack(reply))

    def authorise(connection, request):
        if api_key and request.headers.get("Authorization") != f"Api-Key {api_key}":
            return connection.respond(401, "")
        return None

    options |= {"compression": None, "max_size": None, "process_request": authorise}
    server = serve(handle, "127.0.0.1", port, **options)
    return _in_thread(server, "ws")


def openpi(infer, **options):
    timing = {"infer_ms": np.float64(1.5)}
    return socket_server(lambda request: {"actions": infer(request), "server_timing": timing}, **options)


def starvla(infer, key="actions"):
    def reply_to(request):
        envelope = {"type": "inference_result", "request_id": "default"}
        try:
            return envelope | {"status": "ok", "ok": True, "data": {key: np.asarray(infer(request))[None]}}
        except Exception as error:
            return envelope | {"status": "error", "ok": False, "error": {"message": str(error)}}

    metadata = {"env": "starvla_policy_server", "action_chunk_size": 8, "available_unnorm_keys": ["franka"]}
    return socket_server(reply_to, metadata)


def openvla_oft(infer):
    def array(content):
        if "__numpy__" not in content:
            return content
        return np.frombuffer(base64.b64decode(content["__numpy__"]), content["dtype"]).reshape(
            content["shape"]
        )

    def plain(row):
        return {
            "__numpy__": base64.b64encode(row.tobytes()).decode(),
            "dtype": row.dtype.str,
            "shape": row.shape,
        }

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])), object_hook=array)
            try:
                reply = list(infer(request))
            except Exception:
                reply = "error"
            body = json.dumps(reply, default=plain).encode()
            with contextlib.suppress(ConnectionError):
                self.send_response(200 if self.path == "/act" else 404)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    return _in_thread(ThreadingHTTPServer(("127.0.0.1", 0), Handler), "http")


@contextlib.contextmanager
def vla_eval(infer, chunk_size=10, spec=None, params=None, starts=None):
    """`starts` collects the number of observations that the episode had seen before each inference."""
    from anyio.from_thread import start_blocking_portal
    from vla_eval.model_servers.predict import PredictModelServer
    from vla_eval.model_servers.serve import serve_async

    class Server(PredictModelServer):
        def predict(self, obs, ctx):
            if starts is not None:
                starts.append(ctx.step)
            return {"actions": infer(obs)}

        def get_action_spec(self):
            return spec or {}

        def get_observation_spec(self):
            return {}

        def get_observation_params(self):
            return params or {}

    with start_blocking_portal() as portal:
        task, port = portal.start_task(serve_async, Server(chunk_size=chunk_size), "127.0.0.1", 0)
        try:
            yield f"ws://127.0.0.1:{port}"
        finally:
            task.cancel()


GR00T_LIBERO = {
    "video": ["image", "wrist_image"],
    "state": ["x", "y", "z", "roll", "pitch", "yaw", "gripper"],
    "action": ["x", "y", "z", "roll", "pitch", "yaw", "gripper"],
    "language": ["annotation.human.action.task_description"],
}
GR00T_DROID = {
    "video": ["exterior_image_1_left", "wrist_image_left"],
    "state": ["eef_9d", "gripper_position", "joint_position"],
    "action": ["eef_9d", "gripper_position", "joint_position"],
    "language": ["annotation.language.language_instruction"],
}


@contextlib.contextmanager
def gr00t(infer, keys=GR00T_LIBERO, video_steps=(0,), npy=False):
    """`npy` is N1.6's layout of arrays. Actions that aren't a dict are split over LIBERO's keys."""

    def plain(array):
        if not npy:
            return {b"nd": True, b"type": array.dtype.str, b"shape": array.shape, b"data": array.tobytes()}
        np.save(file := io.BytesIO(), array)
        return {"__ndarray_class__": True, "as_npy": file.getvalue()}

    def array(content):
        if npy:
            return np.load(io.BytesIO(content["as_npy"])) if "as_npy" in content else content
        if b"nd" not in content:
            return content
        return np.frombuffer(content[b"data"], content[b"type"]).reshape(content[b"shape"])

    def answer(endpoint, data, **_):
        if endpoint == "get_action":
            if not isinstance(actions := infer(data["observation"]), dict):
                actions = dict(zip(keys["action"], np.split(actions[None], range(1, 7), 2), strict=True))
            return actions, {}
        marker = {"__ModalityConfig_class__" if npy else "__ModalityConfig__": True}
        return {
            name: marker
            | {"as_json": {"modality_keys": own, "delta_indices": video_steps if name == "video" else [0]}}
            for name, own in keys.items()
            if endpoint == "get_modality_config"
        }

    def run():
        with socket, contextlib.suppress(zmq.ContextTerminated):
            while True:
                request = msgpack.unpackb(socket.recv(), object_hook=array)
                try:
                    reply = answer(**request)
                except Exception as error:
                    reply = {"error": str(error)}
                socket.send(msgpack.packb(reply, default=plain))

    socket = (context := zmq.Context()).socket(zmq.REP)
    socket.linger, port = 0, socket.bind_to_random_port("tcp://127.0.0.1")
    threading.Thread(target=run, daemon=True).start()
    try:
        yield f"tcp://127.0.0.1:{port}"
    finally:
        context.term()
