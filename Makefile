PYTHON ?= python3
BIN := .venv/bin
PORT ?= 8000

.PHONY: demo page serve test lint page-test wheel-test benchmark derivations

demo: .venv/installed
	mkdir -p build
	$(BIN)/pca-symbolic solve examples/marks.csv
	$(BIN)/pca-symbolic solve examples/marks.csv -o build/solution.html
	@echo "Open build/solution.html for the typeset solution."

page: .venv/installed page/node_modules/installed
	$(BIN)/python page/build.py build/page

serve: page
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory build/page $(PORT)

test: lint
	$(BIN)/pytest -q -n auto
	@if command -v npm >/dev/null; then $(MAKE) page-test; else echo "The page's tests are skipped: they need npm."; fi

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

page-test: .venv/installed-dev page
	cd page && npm run --silent lint
	$(BIN)/pytest -q tests/page/in_browser.py

wheel-test: | $(BIN)/python
	rm -rf build/wheel
	$(BIN)/python -m pip wheel -q --no-deps -w build/wheel .
	PYTHON=$(PYTHON) .ci/installed "$$PWD"/build/wheel/*.whl

benchmark: page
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

page/node_modules/installed: page/package.json
	cd page && npm install --loglevel=error
	touch $@

derivations: .venv/installed
	for name in $$($(BIN)/pca-symbolic derive --list | cut -d' ' -f1 | grep -vx all); do \
		$(BIN)/pca-symbolic derive $$name -o derivations/$$name.tex || exit 1; done
