# make run                 install, ingest the sample, answer a question, and serve
# make run FILINGS=dir     the same on your own filings; QUESTION="..." and PORT=... are optional
# make test                the tests; those that need an absent server, model or program skip
# make test-models         download the models that the tests use
# make lint                ruff, mypy and the import layers
#
# On Linux, PyPI's torch is the CUDA build, of several gigabytes, so the CPU build is fetched from
# PyTorch's own index. TORCH_INDEX=... names another index, and an empty one leaves torch to PyPI.

PYTHON ?= python3
TORCH_INDEX ?= $(if $(filter Linux,$(shell uname -s)),https://download.pytorch.org/whl/cpu)
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

# As typed: make would take the $1 of "$1,577" for a variable.
override QUESTION := $(value QUESTION)
export QUESTION

.PHONY: run test lint models test-models install install-dev

run: install
	@PATH="$(CURDIR)/$(BIN):$$PATH" exec sh scripts/first-run.sh

test: install-dev
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: install-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

models: install
	$(BIN)/lazarus models download

test-models: models
	LAZARUS_EMBEDDER=HuggingFaceTB/SmolLM2-135M-Instruct $(BIN)/lazarus models download

install: .venv/installed
install-dev: .venv/installed-dev

# Not python itself: where venv lacks pip, as on a bare Debian, it fails after making that link.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Lazarus needs Python 3.11 or later. Name one with PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/pip
	@echo "Installing into .venv; the first time takes a few minutes."
	$(if $(TORCH_INDEX),sh scripts/install-torch.sh $(BIN)/python "$(TORCH_INDEX)")
	$(PIP) --requirement requirements.txt --editable .
	@# pip skips an editable package, which costs every start where Python writes no bytecode.
	$(BIN)/python -m compileall -q lazarus
	@touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(PIP) --constraint requirements.txt --requirement requirements-dev.txt
	@touch $@
