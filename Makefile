PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PACKAGES := envs agents training benchmarks balance
ONLY ?= meeplegym

.PHONY: install demo test lint typecheck docs

install: $(VENV)/installed

$(VENV)/installed: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -c constraints.txt torch
	$(BIN)/pip install --quiet -c constraints.txt -e ".[train,peers,dev]"
	touch $@

test: install
	$(BIN)/pytest -n auto --dist loadgroup

lint:
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy needs the folders in the shape in which they are installed.
typecheck:
	@tree=$$(mktemp -d) && mkdir $$tree/meeplegym && \
	ln -s $(CURDIR)/app/* $(addprefix $(CURDIR)/,$(PACKAGES)) $$tree/meeplegym && cd $$tree && \
	$(CURDIR)/$(BIN)/mypy --config-file $(CURDIR)/pyproject.toml \
		--cache-dir $(CURDIR)/.mypy_cache -p $(ONLY); \
	status=$$?; rm -r $$tree; exit $$status

docs: install
	$(BIN)/python docs/generate.py
