# `make help` lists the targets. Each area keeps its own in make/*.mk, and joins `lint`, `format`
# and `test` by adding prerequisites to them there.
.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.NOTPARALLEL:
.PHONY: help run test lint format

# The environments come first: every other file names them.
include make/environment.mk
include $(filter-out make/environment.mk,$(sort $(wildcard make/*.mk)))

help:
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /|/' | \
		awk -F '|' '{ printf "  %-14s %s\n", $$1, $$2 }'

run: $(RUN_ENV) native ui ## Set up and start the server with a local worker; ARGS go to `serve`
	$(CIPHERLAB) serve $(ARGS)

test: lint ## Everything CI runs: lint, then all tests that need no GPU

lint: ## Style, types and import rules

format: ## Rewrite the sources in the project's style
