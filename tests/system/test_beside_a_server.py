"""Two processes that write to one Chroma folder lose vectors, once it holds more than 1,000."""

from itertools import islice, permutations

#: Each query shares no word with its passage, so that only a vector can find it.
NEEDLES = {
    "Who produces honey?": "We keep bees in wooden hives.",
    "Who plays music?": "Our orchestra performs symphonies.",
}


def write_pages(path, needle, count):
    """A passage never crosses a page, so each has a vector of its own."""
    towns = islice(permutations("abcdefg"), count)
    pages = [f"We have a shop in {''.join(town).title()}." for town in towns]
    path.write_text("\f".join([*pages, needle]))
    return path


def finds(results, needle):
    return any(needle in hit["text"] for hit in results["results"])


def test_an_ingest_beside_a_running_server_is_found_by_both_and_after_a_restart(embedded, tmp_path):
    site = embedded.copied(tmp_path / "home").changed(sparse=False, rerank=False)
    (first, bees), (_, music) = NEEDLES.items()
    long = write_pages(tmp_path / "long.txt", bees, 1100)
    short = write_pages(tmp_path / "short.txt", music, 5)
    with site.serving() as client:
        assert not finds(client.call("/v1/search", question=first), bees)
        site.invoke("ingest", long)
        with site.corpus() as corpus:
            assert max(len(corpus.vectors(sha256)) for sha256 in corpus.embedded()) > 1000
        assert finds(site.json("search", first), bees)
        client.upload(short)
        for query, needle in NEEDLES.items():
            assert finds(client.call("/v1/search", question=query), needle)
        client.process.stop()
    for query, needle in NEEDLES.items():
        assert finds(site.json("search", query), needle)
