PYTHON ?= python3
BIN := .venv/bin
PIN := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --generate-hashes \
	--custom-compile-command "make pin"

# The tests start Python hundreds of times, and each would compile Rollbook afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo test quick lint pytest bench docs screenshots site pin

run: .venv/installed
	$(BIN)/rollbook serve

demo: .venv/installed
	$(BIN)/rollbook demo

test: .venv/installed-dev
	$(MAKE) --no-print-directory --jobs=2 lint pytest

quick: .venv/installed-dev
	$(BIN)/pytest -n auto --quick -m "not sweep" -rfE

pytest: .venv/installed-dev
	$(BIN)/pytest -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks

docs: .venv/installed
	$(BIN)/python scripts/command_reference.py > docs/commands.md

screenshots: .venv/installed-dev
	$(BIN)/python -m scripts.screenshots

site:
	$(PYTHON) scripts/site/build.py

pin:
	$(PIN) --extra dev -o requirements-dev.txt
	$(PIN) --constraint requirements-dev.txt --no-annotate -o requirements.txt
	$(PYTHON) scripts/check_wheels.py requirements.txt

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) start.py --version >/dev/null

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/pip install --quiet --require-hashes -r requirements-dev.txt
	touch $@
