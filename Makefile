# Every target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin

# `make hub SIZE=small` stages a few charts of each set, to try things on. COMPOSITE=1 adds the optional ones.
SIZE ?= full
BENCH_small := --charts 180
TRAINING_small := --train 200 --validation 20

.PHONY: demo test style quality benchmark hub

demo: .venv/base
	$(BIN)/exchart extract $(foreach name,bars lines scatter pie radar,examples/$(name).png) --out out/demo --overlay
	@for overlay in out/demo/*.overlay.png; do \
		table=$${overlay%.overlay.png}.csv; printf '\n%s  (overlay: %s)\n' "$$table" "$$overlay"; cat "$$table"; \
	done

# Many tests start the command, which would compile the package anew each time where Python may not write bytecode.
test: .venv/dev
	$(BIN)/python -m compileall -q exchart
	$(BIN)/python -m pytest --numprocesses logical --maxprocesses 4 --dist loadfile --no-loadscope-reorder

style: .venv/dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

quality: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Such as `make benchmark PARTS="start batch" SIZE=small`. `benchmarks/speed.py --help` lists the parts.
benchmark: .venv/dev
	$(BIN)/python benchmarks/speed.py $(PARTS) --size $(SIZE)

hub: .venv/hub
	$(if $(filter full small,$(SIZE)),,$(error SIZE is full or small))
	$(BIN)/python -m exchart.hub.staging
	$(BIN)/python dataset_scripts/bench.py $(BENCH_$(SIZE))
	$(BIN)/python dataset_scripts/cspe.py $(TRAINING_$(SIZE))
	$(BIN)/python dataset_scripts/cta.py $(TRAINING_$(SIZE))
	$(if $(COMPOSITE),$(BIN)/python dataset_scripts/cspe.py --composite $(TRAINING_$(SIZE)))
	$(if $(COMPOSITE),$(BIN)/python dataset_scripts/cta.py --composite $(TRAINING_$(SIZE)))

.venv/base: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "ExChart needs Python 3.11 or newer: make PYTHON=python3.11 ...")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/hub: .venv/base
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[hub]'
	@touch $@

# torch goes first, at the version that the tests are run with, so that the extra does not pull in the newest.
.venv/dev: .venv/base
	$(BIN)/python -m pip install --quiet --disable-pip-version-check torch==2.14.1 torchvision==0.29.1
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
