import hashlib
import io

import pytest
from PIL import Image

from tests.support.service import EVENTS, acme_filing, client_for, events, problem


def upload(client, content, name, headers=None, **fields):
    form = {"file": (io.BytesIO(content), name), **fields}
    return client.post("/v1/documents", data=form, headers=headers)


@pytest.fixture
def newest(client):
    return f"/v1/documents/{client.get('/v1/documents').json['documents'][0]['sha256']}"


def test_filings_are_listed_newest_first_and_paged(client):
    listed = client.get("/v1/documents?limit=1&offset=1").json
    (older,) = listed["documents"]
    assert listed["total"] == 2
    expected = {"form": "10-K", "fiscal_year": 2023, "period_end": "2023-12-31"}
    assert older.items() >= expected.items()


def test_a_page_comes_as_text_and_as_a_picture_with_the_quote_located(client, newest):
    page = client.get(f"{newest}/pages/1", query_string={"quote": "form 10-K"}).json
    assert "FORM 10-K" in page["text"]
    picture = Image.open(io.BytesIO(client.get(f"{newest}/pages/1/image").data)).convert("L")
    box = [edge * size for edge, size in zip(page["box"], picture.size * 2, strict=True)]
    assert picture.crop(box).getextrema() == (0, 255)
    assert box[2] - box[0] < picture.width / 5


@pytest.mark.parametrize("path", ["pages/99", "pages/99/image", f"pages/{10**30}"])
def test_a_page_past_the_end_is_not_found(client, newest, path):
    assert "has no page" in problem(client.get(f"{newest}/{path}"), 404)


def test_an_upload_streams_progress_and_can_be_fetched_and_removed(own_engine, tmp_path):
    client, content = client_for(own_engine), acme_filing(tmp_path / "a.pdf").read_bytes()
    path = f"/v1/documents/{hashlib.sha256(content).hexdigest()}"
    *progress, (_, report) = events(upload(client, content, "C:/x/../é.pdf", EVENTS).text)
    assert progress[-1] == ("progress", {"stage": "reading", "done": 1, "total": 1})
    assert [(file["name"], file["title"]) for file in report["added"]] == [
        ("é.pdf", "Acme Anvil Corp FY2023 10-K")
    ]
    assert upload(client, content, "again.pdf").json["duplicates"]
    with client.get(f"{path}/original") as original:
        assert original.data == content
    assert client.delete(path).status_code == 204
    problem(client.get(f"{path}/pages/1"), 404)
    problem(client.delete(path), 404)


def test_an_html_filing_is_never_served_as_a_page_of_this_site(own_engine):
    client = client_for(own_engine)
    html = b"<html><body><p>We sell kites to shops.</p><script>alert(1)</script></body></html>"
    path = f"/v1/documents/{upload(client, html, 'a.html').json['added'][0]['sha256']}"
    with client.get(f"{path}/original") as original:
        assert original.mimetype == "application/octet-stream"
        assert original.headers["Content-Disposition"].startswith("attachment")
    assert "We sell kites" in client.get(f"{path}/pages/1?quote=kites").json["text"]
    assert problem(client.get(f"{path}/pages/1/image"), 404) == "Only a PDF has page images."


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"", "a.pdf", "empty"),
        (b"<html>Access denied</html>", "a.pdf", "a web page, not a PDF"),
        (b"PK\x03\x04", "a.docx", "not in a filing format"),
        (b"x", "..", "not in a filing format"),
        (b"x", "n" * 999, "not in a filing format"),
    ],
)
def test_a_bad_upload_names_its_cause(client, content, name, cause):
    assert cause in problem(upload(client, content, name), 422)


def test_too_many_pages_are_refused(own_engine, tmp_path):
    client = client_for(own_engine.variant(max_pages=2))
    reply = upload(client, acme_filing(tmp_path / "a.pdf").read_bytes(), "a.pdf")
    assert "3 pages, and the limit is 2" in problem(reply, 422)


@pytest.mark.parametrize("excess", [1, 2**20])
def test_too_large_a_file_is_a_413(engine, excess):
    client = client_for(engine.variant(max_file_mb=1))
    assert problem(upload(client, b"x" * (2**20 + excess), "a.txt"), 413) == "The limit is 1 MB."


def test_an_upload_needs_a_file(client):
    assert "file" in problem(client.post("/v1/documents", data={"collection": "x"}), 422)
    assert "file" in problem(client.post("/v1/documents", data={"file": "a.pdf"}), 422)
