# make run                 install, ingest the sample, answer a question, and serve
# make run FILINGS=dir     the same on your own filings; QUESTION="..." and PORT=... are optional
# make test                the tests; those that need an absent server, model or program skip
# make lint                ruff, mypy and the import layers

PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test lint models install install-dev

run: install
	@PATH="$(CURDIR)/$(BIN):$$PATH" PORT="$(PORT)" sh scripts/first-run.sh

test: install-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: install-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

models: install
	$(BIN)/lazarus models download

install: .venv/installed
install-dev: .venv/installed-dev

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Lazarus needs Python 3.11 or later. Name one with PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/python
	@echo "Installing into .venv; the first time takes a few minutes."
	$(PIP) --requirement requirements.txt --editable .
	@touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(PIP) --constraint requirements.txt --requirement requirements-dev.txt
	@touch $@
