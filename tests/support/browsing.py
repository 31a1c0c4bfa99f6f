"""What a user does on the web page, and what they then see."""

import io
from pathlib import Path

import pypdfium2
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def send(page, question):
    page.get_by_label("Question", exact=True).fill(question)
    page.keyboard.press("Enter")


def ask(page, question):
    """The turn of the conversation that holds the answer, once it has come."""
    expect(page.locator("#ask-form")).to_be_visible()
    turn = page.locator("#thread > li").nth(page.locator("#thread > li").count())
    send(page, question)
    expect(turn.locator(".result")).to_be_visible()
    return turn


def go(page, view):
    page.get_by_role("navigation").get_by_role("link", name=view).click()


def pick(chooser, files):
    """`files` gives each file's content by its name."""
    chooser.set_input_files(
        [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    )


def downloaded(page, control):
    with page.expect_download() as saved:
        control.click()
    return io.BytesIO(Path(saved.value.path()).read_bytes())


def highlighted(page, engine, name="nonesuch-2024-10k.pdf"):
    """The words of the PDF itself that lie under the highlight on the screen."""
    mark, image = page.locator(".page mark.current"), page.locator(".page img")
    expect(mark).to_be_in_viewport()
    box, frame = mark.bounding_box(), image.bounding_box()
    corpus = engine.corpus()
    path = corpus.original(next(filing.sha256 for filing in corpus.filings if filing.name == name))
    with pypdfium2.PdfDocument(path) as document:
        sheet = document[int(page.locator("#viewer-page").input_value()) - 1]
        scale = sheet.get_width() / frame["width"]
        left = (box["x"] - frame["x"]) * scale
        top = sheet.get_height() - (box["y"] - frame["y"]) * scale
        area = (left, top - box["height"] * scale, left + box["width"] * scale, top)
        return sheet.get_textpage().get_text_bounded(*area).strip("$ ")


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
