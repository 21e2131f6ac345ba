PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint lint-js bench screenshots

run: .venv/.app
	$(BIN)/garnet-desk $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -n 2 $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The one target that needs Node.
lint-js:
	npx --yes --package @biomejs/biome@2.6.11 biome ci --colors=off
	npx --yes --package typescript@7.1.2 tsc --checkJs --project jsconfig.json

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

screenshots: .venv/.dev
	$(BIN)/python -m tools.screenshots

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/.app
