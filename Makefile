# Every target first sets up .venv, so Python and make are all it needs.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run quick test lint screenshots messages font

run: .venv/.demo
	$(BIN)/crazy-eights

# The rules, the scoring and the tables' steps, without a Discord.
QUICK := tests/engine tests/tables --ignore tests/tables/test_any_order.py \
	$(addprefix tests/scores/test_,ratings.py achievement_rules.py)
quick: .venv/.dev
	$(BIN)/pytest -q -x -n auto --maxprocesses 4 --dist worksteal $(QUICK)

# Many tests start the bot as a process, which is quicker from cached bytecode.
test: .venv/.dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs chromium on PATH.
screenshots: .venv/.dev
	$(BIN)/pytest -q tests/screenshots.py

messages: .venv/.dev
	$(BIN)/python -m tools.messages

# Needs Debian's fonts-dejavu-core and fonts-noto-cjk, or their paths in DEJAVU and NOTO.
DEJAVU ?= /usr/share/fonts/truetype/dejavu
NOTO ?= /usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc
font: .venv/.dev
	$(BIN)/python -m tools.font $(DEJAVU) $(NOTO)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	touch $@
