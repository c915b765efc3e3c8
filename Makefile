PYTHON ?= python3
BIN := .venv/bin
PYTEST := OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/pytest -q -n auto --dist loadgroup

.PHONY: run test test-stage quick lint bench pictures names browser other-browsers

# Pass Streamlit's options in ARGS: make run ARGS="--server.port 8600"
run: .venv/installed
	$(BIN)/python -m dashboard.cli $(ARGS)

test: browser lint test-stage
	$(PYTEST) $(ARGS)

# Everything that needs no browser.
quick: lint test-stage
	$(PYTEST) --ignore tests/browser -m "not browser" $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno lint
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt --check
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno check --quiet --no-remote dashboard/stage

# The stage's logic, with no browser.
test-stage: .venv/installed-dev
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno test --no-check --no-remote --reporter=dot

# Every demo in Firefox and WebKit. On Debian: apt-get install firefox-esr webkit2gtk-driver xvfb xauth
other-browsers: .venv/installed-dev
	$(BIN)/python -m pip install -q -r tests/other_browsers/requirements.txt
	OPENBLAS_NUM_THREADS=1 xvfb-run -a -s "-screen 0 1440x1000x24" $(BIN)/pytest -q -W ignore tests/other_browsers/checks.py $(ARGS)

bench: browser
	$(BIN)/python -m bench $(ARGS)

pictures: browser
	$(BIN)/python -m bench.pictures

names: .venv/installed-dev
	$(BIN)/python -m bench.names

# Chromium from PATH; or else Debian's, where apt may be used; or else Playwright's own.
browser: .venv/installed-dev
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null || \
	if [ "$$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; \
	then apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium; \
	else $(BIN)/playwright install chromium; fi

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -r requirements.txt
	touch $@

.venv/installed-dev: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -r requirements-dev.txt
	touch $@
