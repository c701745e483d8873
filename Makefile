PYTHON ?= python3
BIN := .venv/bin

.PHONY: build test release benchmark

# A release in build/release, from the sources that release/recipe.toml names.
build: .venv/.builder
	scripts/debian-packages dict-gcide wordnet-base wordnet-sense-index
	$(BIN)/wn-homonymy build

test: .venv/.tests
	scripts/debian-packages dict-gcide wordnet-base wordnet-sense-index chromium
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/pytest --numprocesses auto --dist loadfile

# Replace the committed release.
release: .venv/.builder
	$(BIN)/wn-homonymy build --cut

benchmark: .venv/.tests
	for script in benchmarks/bench_*.py; do $(BIN)/python $$script || exit 1; done

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.builder: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

# The tests are run with one known version of torch.
.venv/.tests: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[test]' torch==2.13.0
	touch $@ .venv/.builder
