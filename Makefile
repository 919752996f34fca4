PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt
PACKAGES := envs agents training benchmarks balance
ONLY ?= meeplegym
DEMO := runs/demo-$(shell date +%Y%m%d-%H%M%S)

.PHONY: demo test install lint imports typecheck docs

demo: $(VENV)/has-train
	$(BIN)/meeplegym simulate boss_battle --games 100000
	$(BIN)/meeplegym train boss_battle --seats heroes --against heuristic --steps 3000000 \
		--tune imitation=500000 --tune shaping=2 --tune sharpen=4 --out $(DEMO)
	$(BIN)/meeplegym evaluate boss_battle --seats heroes --agent $(DEMO),random,heuristic

test: install
	$(BIN)/pytest -n auto --dist worksteal

install: $(VENV)/has-everything

$(VENV)/has-train: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(INSTALL) -e ".[train]"
	touch $@

$(VENV)/has-everything: $(VENV)/has-train
	$(INSTALL) -e ".[train,peers,cluster,tianshou,dev]"
	$(INSTALL) --no-deps tianshou
	touch $@

lint: imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy and import-linter need the folders in the shape in which they are installed.
as_installed = tree=$$(mktemp -d) && mkdir $$tree/meeplegym && \
	ln -s $(CURDIR)/app/* $(addprefix $(CURDIR)/,$(PACKAGES)) $$tree/meeplegym && cd $$tree && \
	$(CURDIR)/$(BIN)/$(1); status=$$?; rm -r $$tree; exit $$status

imports:
	@$(call as_installed,lint-imports $(CURDIR)/.importlinter --no-cache --no-logo)

typecheck:
	@$(call as_installed,mypy --config-file $(CURDIR)/pyproject.toml \
		--cache-dir $(CURDIR)/.mypy_cache -p $(ONLY))

docs:
	$(BIN)/python docs/generate.py
