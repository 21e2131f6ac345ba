PYTHON ?= python3
BIN := .venv/bin
IS_RECENT := import sys; sys.exit(sys.version_info < (3, 11))
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
# An environment that has worked is kept, since there may be no network to make another with.
GIVE_UP := { [ -x $(BIN)/garnet-desk ] || rm -rf .venv; \
	echo "Garnet Desk could not be installed. The lines above say why." >&2; exit 1; }
# The tests start many processes, which would each compile the source anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test quick lint lint-js bench screenshots anew

run: .venv/.app
	$(BIN)/garnet-desk $(ARGS)

# A worker often waits for its browser, so three keep two cores busy.
test: .venv/.dev
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

# All but the browser tests, the contract suite and those marked slow.
quick: .venv/.dev
	$(BIN)/pytest -n 2 --dist worksteal --ignore tests/browser --ignore tests/contract -m "not slow" $(ARGS)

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

# It is made anew if its Python is too old, has gone, or lacks pip.
.venv/pyvenv.cfg: $(shell $(BIN)/python -c 'import pip; $(IS_RECENT)' 2>/dev/null || echo anew)
	@$(PYTHON) -c '$(IS_RECENT)' 2>/dev/null || { \
		echo "Garnet Desk needs Python 3.11 or later, and $(PYTHON) is" \
			"$$($(PYTHON) -c 'import sys; print(sys.version.split()[0])' 2>/dev/null || echo missing)."; \
		echo "Install a newer one, and name it: make run PYTHON=python3.13"; exit 1; } >&2
	@rm -rf .venv
	@$(PYTHON) -m venv .venv || $(GIVE_UP)

.venv/.app: pyproject.toml .venv/pyvenv.cfg
	@echo "Installing into .venv. This can take a few minutes."
	@$(PIP) . || $(GIVE_UP)
	@touch $@

.venv/.dev: pyproject.toml .venv/pyvenv.cfg
	@echo "Installing into .venv, with the tools. This can take a few minutes."
	@$(PIP) '.[dev]' || $(GIVE_UP)
	@touch $@ .venv/.app
