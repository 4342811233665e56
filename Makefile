PYTHON ?= python3
BIN := .venv/bin
NPM := npm --prefix frontend
PAGE := annotate/server/frontend/index.html
API_TYPES := frontend/src/api/schema.d.ts
NODE_MODULES := frontend/node_modules/.package-lock.json

.PHONY: run install test lint lint-frontend messages screenshots browser
.DELETE_ON_ERROR:

# make run ARGS="--port 9000"
run: install
	@exec $(BIN)/wenmai start $(ARGS)

install: .venv/installed $(PAGE)

# make test ARGS="-k formats"
test: install .venv/installed-dev browser
	$(NPM) test
	$(BIN)/pytest $(ARGS)

lint: lint-frontend .venv/installed-dev $(API_TYPES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	$(NPM) run typecheck

lint-frontend: $(NODE_MODULES)
	$(NPM) run lint

# Brings the catalogues in line with the source. It needs gettext's programs.
messages:
	for package in annotate inference; do \
		catalogue=$$package/locale/zh_Hans/LC_MESSAGES/messages.po; \
		find $$package -name '*.py' | LC_ALL=C sort \
			| xgettext -f - -o - --from-code=UTF-8 --keyword --keyword=tr --add-location=file \
			| msgmerge --quiet --no-fuzzy-matching $$catalogue - \
			| msgattrib --no-obsolete -o $$catalogue.new \
			&& sed '/^"POT-Creation-Date/d' $$catalogue.new > $$catalogue && rm $$catalogue.new || exit; \
	done

# make screenshots ARGS="tree trace"
screenshots: install browser
	$(BIN)/python -m docs.screenshots $(ARGS)

# The tests take a Chromium on PATH, and Playwright's own if there is none.
browser: .venv/installed-dev
	@if command -v chromium-headless-shell || command -v chromium; then :; \
	elif [ "$$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release; then \
		apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium fonts-noto-cjk; \
	else $(BIN)/playwright install chromium; fi

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Wenmai needs Python 3.11 or later. Name one: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -r requirements.txt
	$(BIN)/pip install --no-deps -e .
	touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(BIN)/pip install -r requirements-dev.txt
	touch $@

$(NODE_MODULES): frontend/package.json frontend/package-lock.json
	@command -v npm >/dev/null || { echo "Building Wenmai needs Node.js 20.19 or later." >&2; exit 1; }
	$(NPM) ci --no-audit --no-fund

$(API_TYPES): .venv/installed $(NODE_MODULES) $(shell find annotate -name '*.py')
	$(BIN)/wenmai spectacular --format openapi-json --file frontend/openapi.json --validate --fail-on-warn
	$(NPM) run types

$(PAGE): $(NODE_MODULES) frontend/index.html frontend/vite.config.ts \
		$(shell find frontend/src frontend/public -type f ! -name '*.d.ts')
	$(NPM) run build
