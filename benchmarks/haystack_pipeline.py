"""Haystack's own tutorial pipeline, with Lazarus's embedder and every other setting left alone."""

import os

# Haystack reads this as it is imported.
os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"

from haystack.components.converters import PyPDFToDocument
from haystack.components.embedders import (
    SentenceTransformersDocumentEmbedder,
    SentenceTransformersTextEmbedder,
)
from haystack.components.preprocessors import DocumentSplitter
from haystack.components.retrievers.in_memory import InMemoryEmbeddingRetriever
from haystack.document_stores.in_memory import InMemoryDocumentStore

from lazarus.models.download import find_model
from lazarus.settings import Settings


class HaystackPipeline:
    def __init__(self):
        settings = Settings.load()
        self._model = str(find_model(settings.embedder, settings.models_dir))
        self._store = InMemoryDocumentStore()
        self._embedder = SentenceTransformersTextEmbedder(self._model, progress_bar=False)

    def ingest(self, files):
        """`files` maps each file's hash to its path."""
        hashes = [{"sha256": sha256} for sha256 in files]
        documents = PyPDFToDocument().run([*files.values()], meta=hashes)["documents"]
        passages = DocumentSplitter().run(documents)["documents"]
        embedder = SentenceTransformersDocumentEmbedder(self._model, progress_bar=False)
        embedder.warm_up()
        self._embedder.warm_up()
        self._store.write_documents(embedder.run(passages)["documents"])

    def search(self, question):
        """The hash and page of each of the ten nearest passages."""
        vector = self._embedder.run(question)["embedding"]
        found = InMemoryEmbeddingRetriever(self._store).run(vector)["documents"]
        return [(passage.meta["sha256"], passage.meta["page_number"]) for passage in found]
