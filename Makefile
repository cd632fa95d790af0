# On Windows, or without make, use the pip commands in the README.
PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.PHONY: studio kit coupon site test lint pictures

kit: $(READY)  ## The 5x5 starter, in output/kit. For another: make kit ARGS="--board 8x8"
	$(BIN)/tatami kit -o output/kit $(ARGS)

studio: $(READY)  ## Play, design and print in a browser.
	@$(BIN)/tatami studio $(ARGS)

coupon: $(READY)  ## The test print, in output/coupon.
	$(BIN)/tatami coupon -o output/coupon $(ARGS)

site: $(READY)  ## A static web site, in output/site.
	$(BIN)/tatami site -o output/site $(ARGS)

test: $(READY)
	$(BIN)/pytest $(ARGS)

lint: $(READY) node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

pictures: $(READY)  ## The pictures in docs/images.
	$(BIN)/python docs/render_parts.py
	$(BIN)/python docs/render_sheets.py
	$(BIN)/python docs/render_maths.py
	$(BIN)/python docs/render_studio.py

node_modules/.package-lock.json: package-lock.json  # Only the lint and the accessibility tests need Node.
	npm ci --no-audit --no-fund

$(READY): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed; name one, as in: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --disable-pip-version-check --editable '.[dev]'
	touch $@
