"""A memo on the sample, by each way in. It repeats the filing's words, so it needs no model."""

from io import BytesIO

import pytest
from lxml import html

from lazarus import Lazarus
from lazarus.errors import InputError
from lazarus.service.evidence.marking import marked_up
from lazarus.values.answer import Claim
from tests.support.service import EVENTS, client_for, events, problem, site_of

RIGHT = """\
# Nonesuch in fiscal 2024

Net sales were **$1,755 million**. Nonesuch does not use derivatives.
Liquidity remains ample.
"""
WRONG = RIGHT.replace("1,755", "1,855")
INVENTED = f"{RIGHT}\n- Nonesuch plans to buy a submarine.\n"


@pytest.fixture
def check(own_engine, tmp_path):
    def run(text, *options, status):
        (tmp_path / "memo.md").write_text(text)
        return site_of(own_engine).invoke("check", tmp_path / "memo.md", *options, status=status)

    return run


def test_a_sound_memo_passes_and_its_heading_and_opinion_are_no_faults(check):
    result = check(RIGHT, status=0)
    assert "SUPPORTED: 2 proved, 0 contradicted, 0 unsupported, 2 not checked" in result.stdout
    assert (
        "Net sales were [$1,755 million]  (Nonesuch Kites, Inc. FY2024 10-K, page" in result.stdout
    )
    assert "proving" in result.stderr


def test_the_exit_status_tells_a_contradiction_from_a_lack_of_proof(check):
    assert "1,755" in check(WRONG, "--allow-unsupported", status=4).stdout
    assert "UNSUPPORTED  Nonesuch plans to buy a submarine." in check(INVENTED, status=3).stdout
    check(INVENTED, "--allow-unsupported", status=0)


def test_the_page_links_each_claim_to_its_source(check, tmp_path):
    check(INVENTED, "--out", tmp_path / "memo.html", status=3)
    page = html.fromstring((tmp_path / "memo.html").read_text())
    links = {link.text_content(): link for link in page.xpath("//article//a")}
    source = page.get_element_by_id(links["Nonesuch does not use derivatives."].get("href")[1:])
    assert "We do not use derivatives." in source.text_content()
    assert links["$1,755 million"].get("class") == "claim proved"
    assert links["Nonesuch plans to buy a submarine."].get("class") == "claim unsupported"
    assert page.xpath("//article/h1/text()") == ["Nonesuch in fiscal 2024"]


def test_the_page_is_never_written_over_the_memo(check, tmp_path):
    assert "overwrite" in check(RIGHT, "--out", tmp_path / "memo.md", status=1).output
    assert (tmp_path / "memo.md").read_text() == RIGHT


def test_a_memos_text_stays_text_in_the_page():
    text = '<script>x</script> ![a](a.png) [b](b.html) \ue0009\ue001 "sales" rose 5%'
    claims = [
        Claim(text="", status="unsupported", span=(0, len(text))),
        Claim(text="", status="printed", span=(len(text) - 2, len(text))),
    ]
    page = html.fromstring(str(marked_up(text, claims, [])))
    assert [(link.tag, link.get("href")) for link in page.iterdescendants()] == [
        ("a", "#claim-0"),
        ("a", "#claim-1"),
    ]


def test_an_upload_is_checked_with_progress(own_engine):
    form = {"file": (BytesIO(WRONG.encode()), "memo.md"), "company": "Nonesuch"}
    *steps, (last, reply) = events(
        client_for(own_engine).post("/v1/memos", data=form, headers=EVENTS).text
    )
    assert {name for name, _ in steps} == {"progress"}
    assert (last, reply["summary"]["contradicted"]) == ("verification", 1)
    (claim,) = (claim for claim in reply["claims"] if claim["status"] == "contradicted")
    assert reply["text"][slice(*claim["span"])] == "$1,855 million"


@pytest.mark.parametrize(
    ("name", "more", "detail"),
    [("memo.pdf", {}, "Save it as .docx"), ("memo.md", {"compnay": "x"}, "no filter 'compnay'")],
)
def test_a_bad_upload_is_told_why(client, name, more, detail):
    reply = client.post("/v1/memos", data={"file": (BytesIO(b"Sales rose."), name), **more})
    assert detail in problem(reply, 422)


def test_a_text_needs_no_question_and_can_be_shown_and_replayed(own_engine):
    site = site_of(own_engine)
    reply = client_for(own_engine).post("/v1/verify", json={"answer": RIGHT}).json
    assert reply["verdict"] == site.json("verify", RIGHT)["verdict"] == "supported"
    assert "does not use derivatives" in site.invoke("audit", "show", reply["id"]).stdout
    assert "the same result" in site.invoke("audit", "replay", reply["id"]).stdout
    with Lazarus(site.home, **site.settings) as app:
        assert app.verify(answer=WRONG).verdict == "contradicted"
        with pytest.raises(InputError, match="answer="):
            app.verify(RIGHT)


def test_a_memo_of_five_thousand_words_is_within_the_limit(engine):
    engine.check(None, "revenues " * 5000)
    with pytest.raises(InputError, match="the limit is 50,000"):
        engine.check(None, "revenues " * 6000)
