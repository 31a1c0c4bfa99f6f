"""The job queue over TLS, against a real Redis on loopback with a self-signed certificate."""

import shutil
import subprocess

import pytest

from lazarus.errors import InputError, StoreError
from lazarus.service.jobs.queue import open_queue
from tests.support.servers import eventually, free_port, listening
from tests.support.sites import Site


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    """Its port, and the certificate, which names 127.0.0.1 alone."""
    if not (shutil.which("redis-server") and shutil.which("openssl")):
        pytest.skip("redis-server or openssl is not installed")
    folder, port = tmp_path_factory.mktemp("redis"), free_port()
    sign = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=queue"
    sign += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(sign.split(), cwd=folder, check=True, capture_output=True)
    serve = f"redis-server --bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    serve += " --tls-cert-file cert --tls-key-file key"
    with subprocess.Popen(serve.split(), cwd=folder, stdout=subprocess.DEVNULL) as server:
        try:
            eventually(lambda: listening(port) or server.poll() is not None)
            yield port, folder / "cert"
        finally:
            server.kill()


@pytest.mark.parametrize(
    "url", ["rediss://127.0.0.1:{0}", "rediss://localhost:{0}/0?ssl_ca_certs={1}"]
)
def test_an_unknown_signer_or_another_hosts_certificate_is_refused(settings, redis, url):
    with pytest.raises(StoreError, match="certificate verify failed"):
        open_queue(settings.changed(queue_url=url.format(*redis)))


def test_checking_can_be_turned_off_in_so_many_words(settings, redis):
    url = f"rediss://127.0.0.1:{redis[0]}?ssl_cert_reqs=none"
    with open_queue(settings.changed(queue_url=url)) as queue:
        assert queue.backend.client.ping()


@pytest.mark.parametrize(
    "url", ["rediss://127.0.0.1:{0}?ssl_cert_reqs=yes", "redis://127.0.0.1:{0}?ssl_ca_certs={1}"]
)
def test_a_bad_tls_option_is_a_bad_setting(settings, redis, url):
    with pytest.raises(InputError, match="queue_url"):
        open_queue(settings.changed(queue_url=url.format(*redis)))


def test_a_worker_reads_a_filing_sent_over_tls(redis, tmp_path):
    url = "rediss://127.0.0.1:{}?ssl_ca_certs={}".format(*redis)
    site = Site(tmp_path / "home", {"queue_url": url})
    (tmp_path / "acme.txt").write_text("Acme Anvil Corp\nNet sales were $5 million in 2023.")
    with site.started("worker") as worker:
        worker.await_output("worker started")
        assert "Added 1" in site.invoke("ingest", "--no-vectors", tmp_path / "acme.txt").output
