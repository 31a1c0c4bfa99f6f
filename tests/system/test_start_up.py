import re
from dataclasses import replace

NEURAL = {"torch", "transformers", "sentence_transformers", "onnxruntime", "tokenizers", "chromadb"}


def imported(site, *arguments):
    """The packages that a command loads, and what it prints."""
    output = replace(site, variables={"PYTHONPROFILEIMPORTTIME": "1"}).run(*arguments)
    packages = set(re.findall(r"^import time:.*\| +(\w+)", output, re.MULTILINE))
    assert "lazarus" in packages
    return packages, output


def test_help_loads_no_model_database_or_server(empty):
    packages, output = imported(empty, "--help")
    assert packages.isdisjoint({*NEURAL, "sqlalchemy", "flask", "openai", "numpy"})
    assert re.search(r"^  audit .*^  worker ", output, re.MULTILINE | re.DOTALL)
    assert not empty.home.exists()


def test_a_statement_line_is_answered_without_a_neural_model_though_there_are_vectors(
    embedded, firms
):
    packages, output = imported(embedded, "ask", firms[0].question)
    assert packages.isdisjoint({*NEURAL, "flask", "openai", "alembic"})
    assert re.search(rf"\${firms[0].sales:,} million.*\bVERIFIED", output, re.DOTALL)
