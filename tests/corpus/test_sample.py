from tests.support.reading import cells, read
from tests.support.sample import FOLDER, write_sample


def test_the_bundled_sample_is_what_its_source_writes_and_its_books_balance(tmp_path):
    written = write_sample(tmp_path)

    assert [path.name for path in written] == sorted(path.name for path in FOLDER.iterdir())
    for path in written:
        bundled = read(FOLDER / path.name)
        assets = cells(bundled, "Total assets")
        claims = cells(bundled, "Total liabilities and stockholders' equity")
        assert bundled.pages == read(path).pages
        assert assets and [cell.amount for cell in assets] == [cell.amount for cell in claims]
