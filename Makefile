PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
COMPILED := build/compiled
WINDOWS := build/windows
# What is worth compiling: one game if GAME is given. mypyc refuses the classes that games fill in,
# and drops the annotations by which msgspec reads a designed map.
FOLDER = $(or $(subst -,_,$(GAME)),*)
HOT = engine/chance.py ai/evaluator/features.py $(filter-out \
	%/game.py %/simulation.py %/appraiser.py %/__init__.py %/stock.py \
	%/analyst.py %/commentator.py %/designed_maps.py, \
	$(wildcard engine/games/$(FOLDER)/*.py $(addprefix ai/games/$(FOLDER)/,bots/*.py bots/*/*.py coach/*.py)))
# The compiled copy writes its measurements into itself, so they are copied back.
COPY_MEASURED = cd $(COMPILED) && for f in ai/games/$(FOLDER)/measured/*; do cp $$f '$(CURDIR)'/$$f; done
UNFINISHED := $(VENV)/.unfinished
NEEDS_PYTHON := Card Jungle needs Python 3.11 or later: install it, or try make PYTHON=python3.11
NEEDS_VENV := $(PYTHON) cannot make an environment. Install its venv module (on Debian or Ubuntu: \
	sudo apt install python3-venv), then run make again.

# The tests start the program hundreds of times, and each start would compile it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play lint quick check test check-windows bench bench-compiled ladder fit train halves puzzles compiled screenshots clean

play: $(VENV)/.play
	@$(BIN)/cardjungle

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

quick: lint
	$(BIN)/pytest -n auto --dist worksteal --ignore tests/ai --ignore tests/conformance --ignore tests/tui \
		--ignore tests/pig

check: lint test

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --dist worksteal

# Windows's Python runs under Wine. ONLY names test files, or is "game" to skip the tests.
check-windows: $(VENV)/.dev
	$(BIN)/mypy --platform win32 --cache-dir '$(WINDOWS)/mypy'
	$(BIN)/python -m tests.tools.check_windows '$(WINDOWS)' $(ONLY)

bench: $(VENV)/.dev
	$(BIN)/python -m tests.tools.benchmarks $(ONLY)

bench-compiled: compiled
	cd $(COMPILED) && $(abspath $(BIN))/python -m tests.tools.benchmarks $(ONLY)

ladder: compiled
	cd $(COMPILED) && $(abspath $(BIN))/python -m tests.tools.benchmarks.bench_ladder $(GAME) --only $(ONLY)
	$(COPY_MEASURED)

# Each of these uses the numbers before it. The last exits with 1 if it misses a target of its own.
fit: compiled
ifeq ($(GAME),jungle-brawl)
	cd $(COMPILED) && $(abspath $(BIN))/python -m tests.tools.fit_player_model
endif
	-cd $(COMPILED) && $(abspath $(BIN))/python -m tests.tools.benchmarks.bench_review_grades $(GAME)
	$(COPY_MEASURED)

# WARM=1 starts from the shipped weights, and CHARMS=1 trains only the networks for tables with charms.
# A training that was stopped resumes from build/checkpoints.
train: compiled
	cd $(COMPILED) && $(abspath $(BIN))/python -m ai.training '$(GAME)' ai/games/$(FOLDER)/weights \
		--checkpoints '$(CURDIR)/build/checkpoints' $(if $(WARM),--warm) $(if $(CHARMS),--charms) \
		$(if $(GENERATIONS),--generations $(GENERATIONS)) $(if $(JOBS),--jobs $(JOBS))
	cp $(COMPILED)/ai/games/$(FOLDER)/weights/*.npz ai/games/$(FOLDER)/weights

# LONG=1 makes the long halves in place of the stock.
halves: GAME := manifest-jungle
halves: compiled
	cd $(COMPILED) && $(abspath $(BIN))/python -m tests.tools.rank_halves '$(CURDIR)/ai/games/manifest_jungle/bots' \
		$(if $(LONG),--long) $(if $(JOBS),--jobs $(JOBS))

puzzles: compiled
	cd $(COMPILED) && $(abspath $(BIN))/python -m tests.tools.find_puzzles '$(GAME)' '$(CURDIR)/ai/games/$(FOLDER)'

# A copy in which mypyc has compiled the rules and the bots. It makes the same moves, only sooner.
compiled: $(VENV)/.dev
	rm -rf $(COMPILED) && mkdir -p $(COMPILED) && cp -R ai engine saves tui tests $(COMPILED)
	@echo "Compiling, which takes a minute or two."
	@cd $(COMPILED) && MYPYC_OPT_LEVEL=1 MYPYC_DEBUG_LEVEL=0 $(abspath $(BIN))/mypyc $(HOT) >mypyc.log

screenshots: $(VENV)/.dev
	$(BIN)/python -m tests.tools.screenshots

clean:
	rm -rf $(VENV) $(COMPILED) $(WINDOWS)

# An environment is made afresh if an install into it never finished, or its Python or pip is gone.
ifneq ($(shell test ! -e $(UNFINISHED) && $(BIN)/python -c 'import pip' 2>/dev/null && echo ok),ok)
.PHONY: $(VENV)/pyvenv.cfg
endif

$(VENV)/pyvenv.cfg:
	@command -v $(firstword $(PYTHON)) >/dev/null || { echo "There is no $(PYTHON). $(NEEDS_PYTHON)" >&2; exit 1; }
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "$(NEEDS_PYTHON)")'
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { echo "$(NEEDS_VENV)" >&2; exit 1; }
	@if test -e $@; then rm -rf $(VENV); fi
	@mkdir -p $(VENV) && touch $(UNFINISHED)
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: PACKAGE := .
$(VENV)/.dev: PACKAGE := '.[dev]'
$(VENV)/.play $(VENV)/.dev: $(VENV)/pyvenv.cfg pyproject.toml constraints.txt
	@touch $(UNFINISHED)
	$(INSTALL) -e $(PACKAGE)
	@rm -f $(UNFINISHED) && touch $@
