"""Where providers differ: certificates, cut prompts, reasoning, images. And the reply cache."""

import io
import shutil
import ssl
import subprocess
from contextlib import suppress

import pytest
from PIL import Image

from lazarus.errors import EndpointDownError, ModelError
from lazarus.models.tokens import image_tokens
from tests.models.test_llm import HELLO, ask, model_for
from tests.support.endpoint import completion, scripted


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    """A server's context, and the certificate that it signed for itself."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    folder = tmp_path_factory.mktemp("authority")
    sign = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=model"
    sign += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(sign.split(), cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert", folder / "key")
    return context, folder / "cert"


def test_a_private_authority_is_trusted_once_it_is_named(settings, private, monkeypatch):
    context, certificate = private
    with scripted(HELLO, tls=context) as server:
        with pytest.raises(EndpointDownError, match=r"certificate is not trusted.*SSL_CERT_FILE"):
            ask(model_for(settings, server))
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert ask(model_for(settings, server)).parsed.word == "hello"
        monkeypatch.setenv("SSL_CERT_FILE", __file__)
        with pytest.raises(EndpointDownError, match="not a file of PEM"):
            ask(model_for(settings, server))


@pytest.mark.parametrize(("counted", "is_cut"), [(4096, True), (2050, True), (4700, False)])
def test_a_prompt_cut_to_ollamas_window_is_noticed(settings, counted, is_cut):
    with scripted(completion(HELLO, usage={"prompt_tokens": counted})) as server:
        assert ask(model_for(settings, server), user="word " * 4000).prompt_was_cut is is_cut


@pytest.mark.parametrize(
    "signs",
    [
        {"content": "", "usage": {"completion_tokens_details": {"reasoning_tokens": 2000}}},
        {"content": "", "reasoning_content": "Let me see."},
        {"content": None, "reasoning": "Let me see."},
        {"content": "<think>Let me see."},
    ],
)
def test_a_reply_spent_on_reasoning_names_the_setting(settings, signs):
    with (
        scripted(completion(finish_reason="length", **signs)) as server,
        pytest.raises(ModelError, match=r"reasoning\. Raise LAZARUS_LLM_REPLY_TOKENS"),
    ):
        ask(model_for(settings, server))


@pytest.mark.parametrize(
    ("model", "size", "tokens"),
    [
        ("gpt-4o", (1024, 1024), 765),
        ("gpt-4o-2024-08-06", (2048, 4096), 1105),
        ("gpt-4o-mini", (1275, 1650), 25501),
        ("gpt-4.1-mini", (1024, 1024), 1659),
        ("gpt-4.1-mini", (4000, 1474), 2489),
        ("a-local-model", (280, 560), 200),
    ],
)
def test_an_image_is_counted_as_its_provider_counts_it(model, size, tokens):
    Image.new("1", size).save(png := io.BytesIO(), "PNG")
    assert image_tokens(model, png.getvalue()) == tokens


def test_a_prompt_is_sent_once_and_still_counted_each_time(settings, tmp_path):
    with scripted(completion(HELLO, usage={"prompt_tokens": 40})) as server:
        first, again = (ask(model_for(settings, server, reply_cache=tmp_path)) for _ in range(2))
        assert (first, len(server.requests)) == (again, 1)
        ask(model_for(settings, server, reply_cache=tmp_path), user="[]")
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("reply", "changes"),
    [(HELLO, {"llm_temperature": 0.8}), (completion(HELLO, finish_reason=None), {})],
)
def test_neither_a_sample_nor_a_broken_reply_is_kept(settings, tmp_path, reply, changes):
    with scripted(reply) as server, suppress(ModelError):
        ask(model_for(settings, server, reply_cache=tmp_path / "replies", **changes))
    assert server.requests
    assert not (tmp_path / "replies").exists()
