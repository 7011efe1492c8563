import ipaddress
import os
import socketserver
import ssl
import sys
import threading
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from models import catalog
from models.download import download
from models.errors import Cancelled, DownloadFailed
from models.progress import quietly

DATA = bytes(range(256)) * 2000
HALF = len(DATA) // 2


@pytest.fixture
def fetch(hub, tmp_path):
    entry = hub.publish(catalog.STARTER, {"config.json": DATA})

    def fetch(*script, progress=quietly):
        hub.script += script
        download(entry, tmp_path / "got", progress)
        return (tmp_path / "got" / "config.json").read_bytes()

    return fetch


@pytest.mark.parametrize("act", ["serve", "restart", "early"])
def test_a_dropped_download_resumes_wherever_the_answer_begins(hub, fetch, act):
    with pytest.raises(DownloadFailed, match="resume"):
        fetch("drop")
    reported = []
    assert fetch(act, progress=lambda _, *amounts: reported.append(amounts)) == DATA
    assert (hub.starts, reported[-1]) == ([0, HALF], (len(DATA), len(DATA)))


@pytest.mark.parametrize(
    ("act", "cause", "then"), [("late", "could not resume", 0), ("page", "web page", HALF)]
)
def test_a_gap_or_a_proxys_page_is_never_spliced_in(hub, fetch, act, cause, then):
    with pytest.raises(DownloadFailed, match="resume"):
        fetch("drop")
    with pytest.raises(DownloadFailed, match=cause):
        fetch(act)
    assert (fetch(), hub.starts[-1]) == (DATA, then)


@pytest.mark.parametrize(
    ("act", "cause"), [("refuse", "refused"), ("damage", "damaged"), ("page", "web page")]
)
def test_a_refusal_or_a_wrong_file_leaves_nothing(fetch, tmp_path, act, cause):
    with pytest.raises(DownloadFailed, match=cause):
        fetch(act)
    assert not any((tmp_path / "got").iterdir())


@pytest.mark.parametrize(
    ("name", "data"),
    [("config.json", b"<html>"), ("config.json.part", DATA)],
    ids=["wrong", "unnamed"],
)
def test_what_an_earlier_attempt_left_is_checked(fetch, tmp_path, name, data):
    (tmp_path / "got").mkdir()
    (tmp_path / "got" / name).write_bytes(data)
    assert fetch() == DATA


def test_a_stalled_download_can_be_cancelled(hub, fetch):
    def cancel_once_stalled(*_):
        if hub.stalled.is_set():
            raise Cancelled

    with pytest.raises(Cancelled):
        fetch("stall", progress=cancel_once_stalled)


class Socks5(socketserver.StreamRequestHandler):
    """Agrees to connect anywhere, and then answers as the hub itself."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\x05\x00")
        self.rfile.read(10)
        self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
        while self.rfile.readline().strip():
            pass
        self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + DATA)


def test_a_socks_proxy_is_used(hub, fetch, monkeypatch):
    with socketserver.TCPServer(("127.0.0.1", 0), Socks5) as proxy:
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        monkeypatch.delenv("no_proxy")
        monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        assert (fetch(), hub.starts) == (DATA, [])


def test_a_proxy_of_an_unknown_kind_is_explained(fetch, monkeypatch):
    monkeypatch.setenv("all_proxy", os.environ["HF_ENDPOINT"].replace("http", "socks4"))
    with pytest.raises(DownloadFailed, match="proxy"):
        fetch()


def write_certificate(file):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=Clinic"), timedelta(days=1)
    here = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = draft.add_extension(here, critical=False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(certificate.public_bytes(pem) + secret)
    return file


@pytest.mark.skipif(sys.platform != "linux", reason="Only there can a test set the system's store.")
def test_a_certificate_is_trusted_only_if_the_system_trusts_it(hub, fetch, tmp_path, monkeypatch):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate := write_certificate(tmp_path / "clinic.pem"))
    with hub.serving(tls) as address:
        monkeypatch.setenv("HF_ENDPOINT", address)
        with pytest.raises(DownloadFailed):
            fetch()
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert fetch() == DATA
