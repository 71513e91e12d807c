PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run install test test-live lint

# With no PARA_WORKSPACE, it tries a scratch copy of examples/ and leaves your own qmd and OpenClaw alone.
run: install
	@examples/try $(BIN)/paramemd

install: $(BIN)/paramemd

test: $(BIN)/pytest
	$(BIN)/pytest -q -n auto

# Installs and starts Ollama, qmd and OpenClaw in a scratch folder. It needs micromamba, and Chromium on PATH.
test-live: $(BIN)/ruff
	.ci/stack up 135m
	eval "$$(.ci/stack env)" && $(BIN)/pytest -q -m live

lint: $(BIN)/ruff
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/paramemd: EXTRA =
$(BIN)/pytest: EXTRA = [test]
$(BIN)/ruff: EXTRA = [dev]
$(BIN)/paramemd $(BIN)/pytest $(BIN)/ruff: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.$(EXTRA)'
	@touch $@

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)
