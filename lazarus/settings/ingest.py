"""How files are read."""

from typing import Literal

from pydantic import BaseModel, Field


class IngestSettings(BaseModel):
    parser: Literal["pdfium", "pypdf"] = Field("pdfium", description="Whose text is searched.")
    chunker: Literal["structured", "fixed"] = Field(
        "structured", description="Cut passages at headings and tables, or at a fixed length."
    )
    chunk_tokens: int = Field(256, ge=64, description="The longest passage, heading included.")
    chunk_overlap: int = Field(0, ge=0, description="Tokens shared by neighbouring passages.")
    max_file_mb: int = Field(200, ge=1, description="The largest file that is read or uploaded.")
    max_pages: int = Field(3000, ge=1, description="The most pages that a filing may have.")
