PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt
PARALLEL := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile
export DORA_ZENOH_MULTICAST := off

.PHONY: demo test test-all test-slow test-realtime test-extras test-tools install results

demo: install
	@$(BIN)/carryon demo

install: .venv/base
	@scripts/need libEGL.so.1 libegl1
	@scripts/need libEGL_mesa.so.0 libegl-mesa0 libgl1-mesa-dri
	@scripts/need libOpenGL.so.0 libopengl0
	@scripts/need libGL.so.1 libgl1
	@$(BIN)/python -m carryon.robot.fr3_model

test-tools: install .venv/dev
	@scripts/need libusb-1.0.so.0 libusb-1.0-0
	@scripts/need libgomp.so.1 libgomp1
	@scripts/need chromium chromium fonts-dejavu-core
	@scripts/need ip iproute2
	@scripts/need curl curl

test: test-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(PARALLEL) -m "not (slow or realtime or extras)"

test-all: test test-slow test-realtime test-extras

test-slow: test-tools
	$(PARALLEL) -m "slow and not (realtime or extras)"

# One at a time: a graph in real time needs the cores to itself.
test-realtime: test-tools
	$(BIN)/pytest -m "realtime and not extras"

test-extras: test-tools .venv/models .venv/ray .venv/rerun
	$(PARALLEL) -m "extras and not realtime"
	$(BIN)/pytest -m "extras and realtime"

# Every figure. It resumes. For the full size: make results OPTIONS="--size full"
results: test-tools .venv/models
	$(BIN)/python scripts/results.py $(OPTIONS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing CarryOn into .venv. The first time, this takes a few minutes."
	$(INSTALL) --editable .
	@touch $@

.venv/dev .venv/models .venv/ray .venv/rerun: .venv/%: .venv/base
	$(INSTALL) --editable ".[$*]"
	@touch $@
