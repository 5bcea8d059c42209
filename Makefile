# Every target sets up what it needs in $(VENV). Only Python 3.11+ is required; a C compiler makes it fast.
VENV ?= .venv
BIN := $(VENV)/bin
PEERS ?= .venv-bench
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
KERNELS := $(shell find src/mazekit/kernels -name '*.py' -o -name '*.pxd')

# A compiled kernel hides its source, so it must go even if no compiler is there to replace it.
FORGET := find src/mazekit/kernels -name '*.so' -delete

.PHONY: fuzz bench pictures demo test lint build dev clean

demo: build
	$(BIN)/mazekit solve example:tower
	@echo; echo "Next: $(BIN)/mazekit gui, $(BIN)/mazekit examples, or $(BIN)/mazekit --help"

test: dev
	$(BIN)/python -m pytest -q -rfEs -n auto --dist worksteal

lint: dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

pictures: dev
	$(BIN)/python docs/pictures/make.py
	$(BIN)/python docs/pictures/screenshot.py

# For example: make fuzz ARGS=-max_total_time=60, or make fuzz CASES=build/fuzz-crash-... to replay a finding
CASES ?= build/fuzz
fuzz: dev
	$(INSTALL) "atheris==3.*"
	$(BIN)/python tests/fuzz.py $(CASES) -max_total_time=600 $(ARGS)

# For example: make bench MAPS=~/movingai ARGS="maze costs --quick"
bench: build $(PEERS)/.installed
	PYTHONPATH=src $(PEERS)/bin/python benchmarks/compare.py $(if $(MAPS),--maps $(MAPS)) $(ARGS)

build: $(VENV)/.installed $(VENV)/.compiled

dev: build $(VENV)/.tools

clean:
	$(FORGET)
	rm -rf build dist $(VENV)/.compiled

node_modules/.installed: package.json
	@command -v npm >/dev/null || { echo "Checking the page's JavaScript needs Node.js and npm." >&2; exit 1; }
	npm install --no-audit --no-fund
	@touch $@

$(BIN)/pip:
	$(or $(PYTHON),$(error mazekit needs Python 3.11 or later; name it with `make PYTHON=/path/to/python`)) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	@echo "Installing mazekit in $(VENV) and compiling its kernels. This takes a minute or two, once."
	@$(FORGET)
	$(INSTALL) --editable . "cython>=3.1" "setuptools>=77"
	@$(BIN)/python -m compileall -q src
	@touch $@ $(VENV)/.compiled

# The test of dates is repeated here because a first install, just above, has compiled them already.
$(VENV)/.compiled: $(KERNELS) setup.py | $(VENV)/.installed
	@if [ -z "$$(find $^ -newer $@ 2>&1)" ]; then exit; fi; set -x; \
	$(FORGET); $(BIN)/python setup.py --quiet build_ext --inplace
	@touch $@

# The tools are installed by name, since installing `.[dev]` would compile the kernels a second time.
$(VENV)/.tools: pyproject.toml | $(VENV)/.installed
	@$(BIN)/python -c 'import tomllib; project = tomllib.load(open("pyproject.toml", "rb"))["project"]; \
	print(*project["optional-dependencies"]["dev"], sep="\n")' > $(VENV)/tools.txt
	$(INSTALL) --requirement $(VENV)/tools.txt
	@touch $@

# The peers stay out of mazekit's own environment; mazekit is used from src, with the kernels built there.
$(PEERS)/.installed: benchmarks/requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/python -m venv $(PEERS)
	@$(BIN)/python -c 'import tomllib; project = tomllib.load(open("pyproject.toml", "rb"))["project"]; \
	print(*project["dependencies"], sep="\n")' > $(PEERS)/mazekit.txt
	$(PEERS)/bin/python -m pip install --quiet --disable-pip-version-check --requirement $< --requirement $(PEERS)/mazekit.txt
	@touch $@
