# A thin wrapper around the dlbook command. Every target creates .venv if it is missing.
PYTHON ?= python3
BIN = .venv/bin
READY = .venv/installed

.PHONY: html pdf serve lint test test-full bench

html: $(READY)
	$(BIN)/python -m dlbook build

pdf: $(READY)
	$(BIN)/python -m dlbook build --pdf

serve: $(READY)
	$(BIN)/python -m dlbook serve

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/python -m tests.cells
	$(BIN)/mypy
	$(BIN)/lint-imports

test: lint html
	$(BIN)/python -m pytest -n 2

test-full: test
	$(BIN)/python -m pytest -m slow

# MNIST and FASHION name folders of IDX files; without them, both are downloaded.
bench: $(READY)
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE $(BIN)/python -m tests.benchmarks.scratch
	$(BIN)/python -m tests.benchmarks.training $(if $(MNIST),--mnist "$(MNIST)") $(if $(FASHION),--fashion "$(FASHION)")
	$(BIN)/python -m tests.benchmarks.build

$(READY): pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --constraint constraints.txt --editable ".[book,pdf,dev]"
	touch $@
