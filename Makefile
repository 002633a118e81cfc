PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint wheel-test benchmark derivations

demo: .venv/installed
	mkdir -p build
	$(BIN)/pca-symbolic solve examples/marks.csv
	$(BIN)/pca-symbolic solve examples/marks.csv -o build/solution.html
	@echo "Open build/solution.html for the typeset solution."

test: lint
	$(BIN)/pytest -q -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-test: | $(BIN)/python
	rm -rf build/wheel
	$(BIN)/python -m pip wheel -q --no-deps -w build/wheel .
	PYTHON=$(PYTHON) .ci/installed "$$PWD"/build/wheel/*.whl

benchmark: .venv/installed
	$(BIN)/python -m pip install -q -e ".[benchmark]"
	for script in benchmarks/[a-z]*.py; do $(BIN)/python $$script || exit 1; done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[dev]"
	touch $@ .venv/installed

derivations: .venv/installed
	for name in $$($(BIN)/pca-symbolic derive --list | cut -d' ' -f1 | grep -vx all); do \
		$(BIN)/pca-symbolic derive $$name -o derivations/$$name.tex || exit 1; done
