import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from models import catalog
from models.download import download
from models.errors import DownloadFailed
from models.progress import quietly

DATA = bytes(range(256)) * 2000
ENTRY = replace(catalog.STARTER, sha256=hashlib.sha256(DATA).hexdigest())


@pytest.fixture
def hub(monkeypatch):
    """A hub on this machine, which answers each request as its script says."""
    script, ranges = [], []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            act, start = script.pop(0), int(self.headers.get("Range", "bytes=0-")[6:-1])
            ranges.append(start)
            body = {"damage": DATA[::-1]}.get(act, DATA)[start:]
            self.send_response(403 if act == "refuse" else 206 if start else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: 100_000 if act == "drop" else 0 if act == "refuse" else None])

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield script, ranges
        server.shutdown()


def test_a_dropped_download_resumes_where_it_stopped(hub, tmp_path):
    script, ranges = hub
    script += ["drop", "serve"]
    with pytest.raises(DownloadFailed, match="resume"):
        download(ENTRY, ENTRY.weights, tmp_path, quietly)
    assert not (tmp_path / ENTRY.weights).exists()
    reported = []
    download(ENTRY, ENTRY.weights, tmp_path, lambda _, done, total: reported.append((done, total)))
    assert (tmp_path / ENTRY.weights).read_bytes() == DATA
    assert (ranges, reported[-1]) == ([0, 100_000], (len(DATA), len(DATA)))


@pytest.mark.parametrize(("act", "cause"), [("refuse", "refused"), ("damage", "damaged")])
def test_a_refusal_or_a_wrong_hash_leaves_nothing(hub, tmp_path, act, cause):
    hub[0].append(act)
    with pytest.raises(DownloadFailed, match=cause):
        download(ENTRY, ENTRY.weights, tmp_path, quietly)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("gigabytes", "best"), [(4, "starter"), (16, "qwen3-4b"), (32, "qwen3-14b")]
)
def test_the_recommendation_follows_the_memory(gigabytes, best):
    assert catalog.recommended(gigabytes * catalog.GB).id == best
