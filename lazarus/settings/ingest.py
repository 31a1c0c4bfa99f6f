"""How files are read."""

from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator


class IngestSettings(BaseModel):
    parser: Literal["pdfium", "pypdf"] = Field("pdfium", description="Whose text is searched.")
    chunker: Literal["structured", "fixed"] = Field(
        "structured", description="Cut passages at headings and tables, or at a fixed length."
    )
    chunk_tokens: int = Field(256, ge=64, description="The longest passage, heading included.")
    chunk_overlap: int = Field(
        0, ge=0, description="Tokens shared by neighbouring passages of the `fixed` chunker."
    )
    max_file_mb: int = Field(200, ge=1, description="The largest file that is read or uploaded.")
    max_pages: int = Field(3000, ge=1, description="The most pages that a filing may have.")
    parse_timeout: float = Field(
        900, gt=0, description="Seconds that reading one file may take, OCR included."
    )
    ingest_processes: int | None = Field(
        None, ge=1, description="Files read at once. Unset, one for each core."
    )
    reread: bool = Field(
        True, description="Whether `ingest`, `serve` and `worker` read stale filings again."
    )
    edgar_user_agent: str | None = Field(
        None, description="Your organisation and email address, which the SEC asks of every client."
    )
    edgar_url: str | None = Field(
        None, description="A mirror of EDGAR, in place of both www.sec.gov and data.sec.gov."
    )

    @model_validator(mode="after")
    def _passages_advance(self) -> Self:
        if self.chunk_overlap * 2 > self.chunk_tokens:
            raise ValueError("chunk_overlap may be at most half of chunk_tokens")
        return self
