PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements-dev.txt

.PHONY: demo demo-graph test lint format model benchmark

demo: demo-graph
	$(BIN)/underway extract examples/invented-news.csv -o results/demo --overwrite

demo-graph: .venv/.plain
	$(BIN)/python examples/invent_year.py results/invented-year.csv
	$(BIN)/underway extract results/invented-year.csv -o results/year --overwrite
	$(BIN)/underway series results/year -o results/year/series.csv --top 5
	$(BIN)/underway causes results/year/series.csv -o results/year

test: .venv/.dev
	$(BIN)/pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

format: .venv/.dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

model: .venv/.dev
	$(BIN)/python -m underway.train "$(or $(DATA),$(error Set DATA to the corpora's folder))" -o src/underway/models/shipped

benchmark: .venv/.dev
	$(BIN)/python benchmarks/timing "$(or $(DATA),$(error Set DATA to the corpora's folder))"

.venv/.plain: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	touch $@

.venv/.dev: .venv/.plain
	$(INSTALL) --requirement requirements-dev.txt
	touch $@
