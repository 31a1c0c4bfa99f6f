"""How pages are found."""

from pydantic import BaseModel, Field


class SearchSettings(BaseModel):
    embedder: str = Field(
        "sentence-transformers/all-MiniLM-L6-v2", description="A model's name or folder."
    )
    reranker: str = Field(
        "cross-encoder/ms-marco-MiniLM-L6-v2", description="A cross-encoder's name or folder."
    )
    quantize: bool = Field(
        True,
        description="Run BERT and DeBERTa in integers on ONNX Runtime. Turn it off to use a GPU.",
    )
    dense: bool = Field(True, description="Search by embedding.")
    sparse: bool = Field(True, description="Search by BM25.")
    summaries: bool = Field(True, description="Search the summaries of sections too.")
    scope_filter: bool = Field(True, description="Keep to the companies and years asked about.")
    rerank: bool = Field(True, description="Rerank with the cross-encoder.")
    router: bool = Field(True, description="Choose the search by the kind of question.")
