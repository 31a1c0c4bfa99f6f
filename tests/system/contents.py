from numpy.testing import assert_allclose


def contents(site):
    """Everything that a site holds of each filing but its vectors, by the filing's hash."""
    with site.corpus() as corpus:
        return {
            filing.sha256: (
                filing,
                corpus.original(filing.sha256).read_bytes(),
                corpus.pages(filing.sha256),
                corpus.tables(filing.sha256),
                corpus.passages(filing.sha256),
            )
            for filing in corpus.filings
        }


def vectors(site):
    with site.corpus() as corpus:
        return {sha256: corpus.vectors(sha256) for sha256 in corpus.embedded()}


def assert_same_vectors(found, expected):
    """To within the rounding that another batch size or thread count brings."""
    for sha256, matrix in found.items():
        assert_allclose(matrix, expected[sha256], atol=0.02)
