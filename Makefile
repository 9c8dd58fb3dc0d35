# Needs only Python 3.11+ and make. `make help` lists the targets.

# Set here so that the command line sets them, but not a stray variable of the environment.
RAW =
OUT =
TO =
REV = HEAD
ARGS =
CLONES =
PYTHON ?=

# Users' paths reach the shell quoted, whatever spaces, quotes or dollars they hold.
quote = '$(subst ','\'',$(1))'
raw = $(call quote,$(or $(value RAW),raw))
own_out = build/"$$(basename -- "$$(CDPATH= cd -- $(raw) 2>/dev/null && pwd || echo $(raw))")"
out = $(if $(value OUT),$(call quote,$(value OUT)),$(if $(value RAW),$(own_out),output))

comma = ,
py = .venv/bin/python
# A stamp holds for one checkout and one choice of Python: another makes it install again.
stamp := installed-$(firstword $(shell echo $(call quote,$(CURDIR) $(PYTHON)) | cksum))
new_enough = -c 'import sys; sys.exit(sys.version_info < (3, 11))'
pythons = $(if $(PYTHON),$(call quote,$(PYTHON)),python3 python3.14 python3.13 python3.12 python3.11 python)

# $(call install,FOLDER,EXTRAS). An environment is made anew only if it is broken, or if PYTHON
# names another version.
define install
	@for python in $(pythons) ""; do "$$python" $(new_enough) 2>/dev/null && break; done; \
	if ! $(1)/bin/python -c 'import pip' 2>/dev/null $(if $(PYTHON),|| \
		[ "$$($(1)/bin/python -VV)" != "$$("$$python" -VV 2>/dev/null)" ]); then \
		[ -n "$$python" ] || { echo "Python 3.11 or later is needed. Name it: make PYTHON=python3.12" >&2; exit 2; }; \
		echo "Setting up $(1) with $$python"; \
		"$$python" -m venv --clear $(1); \
	fi
	$(1)/bin/python -m pip install --quiet --disable-pip-version-check --editable '.$(2)'
	@$(1)/bin/python -m compileall -q pipeline
	@rm -f $(1)/installed-*$(suffix $@) && touch $@
endef

# OCR is large, so it is installed only once a sheet needs it. With an error, the build says why.
define install_ocr_if_needed
	@if $(py) -m ruledex.readers.image.sorting $(raw); then \
		echo "A sheet is a scan or a picture: installing OCR, once (about 400 MB)"; \
		$(py) -m pip install --quiet --disable-pip-version-check --editable '.[ocr]' || true; \
	fi
endef

.PHONY: all test test-ocr test-consumers test-packaging check check-generated diff bench accuracy clean help
.NOTPARALLEL:

all: .venv/$(stamp).base ## Regenerate schemas/ and output/ from raw/ (the default)
ifeq ($(value RAW),)
	@$(py) -m ruledex.api.schemas schemas
endif
	$(install_ocr_if_needed)
	@$(py) -m ruledex build --output $(out) $(if $(TO),--to $(call quote,$(TO))) $(ARGS) -- $(raw)

test: .venv/$(stamp).test ## Run the tests that need only Python
	$(py) -m pytest -q -n auto --ignore tests/consumers --ignore tests/packaging --ignore tests/ocr $(ARGS)

test-ocr: .venv/$(stamp).ocr ## Read pictures and scans with the real OCR engine
	$(py) -m pytest -q tests/ocr $(ARGS)

test-consumers: .venv/$(stamp).consumers ## Open the exports with frictionless, the Foundry CLI, Chromium and Firefox
	$(py) -m pytest -q tests/consumers $(ARGS)

test-packaging: .venv/$(stamp).test ## Install a wheel and a git URL elsewhere, and build with each
	$(py) -m pytest -q tests/packaging $(ARGS)

check: .venv/$(stamp).check check-generated ## Check style, types, the direction of imports and generated files
	$(py) -m ruff check
	$(py) -m ruff format --check
	$(py) -m mypy
	$(py) -c 'from importlinter.cli import lint_imports_command as run; run()' --no-cache --no-logo

check-generated: .venv/$(stamp).base
	@fresh=$$(mktemp -d) && trap 'rm -rf "$$fresh"' EXIT && \
	$(py) -m ruledex.api.schemas "$$fresh/schemas" >/dev/null && \
	cp -R raw "$$fresh" && $(py) -m ruledex build "$$fresh/raw" --output "$$fresh/output" >/dev/null && \
	if diff -rq raw "$$fresh/raw" && diff -rq schemas "$$fresh/schemas" && diff -rq output "$$fresh/output"; \
	then echo "schemas/ and output/ are up to date."; \
	else echo "Generated files are stale. Run make, and remove any that it no longer writes." >&2; exit 1; fi

diff: .venv/$(stamp).base ## Show how the rules changed since the last commit
	$(install_ocr_if_needed)
	@folder=./$$(git -C $(raw) rev-parse --show-prefix) && \
	cd "$$(git -C $(raw) rev-parse --show-toplevel)" && \
	{ $(call quote,$(CURDIR))/$(py) -m ruledex diff $(ARGS) -- $(call quote,$(value REV)):"$$folder" "$$folder"; \
	status=$$?; [ $$status -le 1 ] || exit $$status; }

bench: .venv-bench/$(stamp).bench ## Measure time and memory beside other converters
	.venv-bench/bin/python benchmarks/run.py $(ARGS)

accuracy: .venv/$(stamp).base ## Score the reading of public documents against answer keys
	@$(py) benchmarks/accuracy.py $(if $(value CLONES),--clones $(call quote,$(value CLONES))) $(ARGS)

clean: ## Remove the environments, the caches, build/ and dist/
	rm -rf .venv .venv-bench build dist .hypothesis .mypy_cache .pytest_cache .ruff_cache
	find . -name __pycache__ -type d -prune -exec rm -rf {} +

help: ## Show this list
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-15s %s\n", $$1, $$2 }' Makefile
	@echo
	@echo "  RAW=folder       Your own sheets, for make and make diff; no tracked file is touched"
	@echo "  OUT=folder       Where to write (with RAW, build/<folder name> by default)"
	@echo "  TO=xlsx,html     Exports to add"
	@echo "  REV=HEAD~1       The revision that make diff starts from"
	@echo "  CLONES=folder    Clones for make accuracy to read, in place of fetching"
	@echo "  ARGS=--strict    More options for the command that a target runs"
	@echo "  PYTHON=python3   The Python that sets up .venv"

.venv/$(stamp).base: pyproject.toml
	$(call install,.venv,)

.venv/$(stamp).test: pyproject.toml
	$(call install,.venv,[test])

.venv/$(stamp).check: pyproject.toml
	$(call install,.venv,[check$(comma)ocr])

.venv/$(stamp).ocr: .venv/$(stamp).test
	$(call install,.venv,[ocr])

.venv/$(stamp).consumers: .venv/$(stamp).test
	$(call install,.venv,[consumers])

.venv-bench/$(stamp).bench: pyproject.toml
	$(call install,.venv-bench,[bench])
