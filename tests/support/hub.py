"""A model hub on this machine, and catalog entries for the files that it serves."""

import hashlib
import threading
from contextlib import contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Hub:
    """Answers each request as its script says, and plainly once the script has run out."""

    def __init__(self):
        self.files, self.script, self.starts, self.asked_for = {}, [], [], []
        self.stalled, self.closing = threading.Event(), threading.Event()

    def publish(self, entry, files, **changes):
        self.files |= {
            f"/{entry.repository}/resolve/{entry.revision}/{name}": data
            for name, data in files.items()
        }
        pins = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
        size = sum(map(len, files.values()))
        return replace(entry, files=pins, download_bytes=size, converted_bytes=0, **changes)

    @contextmanager
    def serving(self, tls=None):
        with ThreadingHTTPServer(("127.0.0.1", 0), _Answer) as server:
            server.hub = self
            if tls:
                server.socket = tls.wrap_socket(server.socket, server_side=True)
            threading.Thread(target=server.serve_forever, args=(0.01,)).start()
            try:
                yield f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
            finally:
                self.closing.set()
                server.shutdown()


class _Answer(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server.hub
        hub.asked_for.append(self.path)
        act, data = hub.script.pop(0) if hub.script else "serve", hub.files[self.path]
        asked = int(self.headers.get("Range", "bytes=0-")[6:-1])
        hub.starts.append(asked)
        if act == "stall":
            hub.stalled.set()
            hub.closing.wait()
            return
        if act in ("refuse", "page") or asked >= len(data):
            self.send_error({"refuse": 403, "page": 200}.get(act, 416))
            return
        start = {"restart": 0, "early": asked - 10, "late": asked + 10}.get(act, asked)
        body = (data[::-1] if act == "damage" else data)[start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Range", f"bytes {start}-{len(data) - 1}/{len(data)}")
        self.end_headers()
        self.wfile.write(body[: len(body) // 2 if act == "drop" else None])

    def log_message(self, *_):
        pass
