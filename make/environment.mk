# Python environments, made on demand from the hashed locks in requirements/.
#
# A target that runs the product depends on $(RUN_ENV) and calls $(RUN_PYTHON) or $(CIPHERLAB).
# One that needs the development tools depends on $(DEV_ENV) and calls them in $(BIN).

# The interpreter that the environments are made from.
BASE_PYTHON ?= python3

# cuda13, cuda12 or none. CUDA 13 needs driver 580 or later.
ifndef CUDA
CUDA := $(shell nvidia-smi --query-gpu=driver_version --format=csv,noheader 2>/dev/null | \
	awk -F. '/^[0-9]/ { print ($$1 >= 580 ? "cuda13" : "cuda12"); exit }')
endif
ifneq ($(filter-out cuda12 cuda13 none,$(CUDA)),)
$(error CUDA must be cuda12, cuda13 or none, not "$(CUDA)")
endif

BIN := $(CURDIR)/.venv/bin
DEV_ENV := .venv/dev.stamp

ifeq ($(origin PYTHON),command line)
# An interpreter that already has the dependencies: nothing is installed or downloaded.
RUN_ENV :=
RUN_PYTHON := $(PYTHON)
export PYTHONPATH := $(CURDIR)/kernels:$(CURDIR)/backend:$(CURDIR)/worker$(PYTHONPATH:%=:%)
else ifeq ($(filter cuda%,$(CUDA)),)
RUN_ENV := .venv/base.stamp
RUN_PYTHON := $(BIN)/python
else
# CuPy gets an environment of its own, as the development tools bring another NVRTC.
RUN_ENV := .venv-$(CUDA)/$(CUDA).stamp
RUN_PYTHON := $(CURDIR)/.venv-$(CUDA)/bin/python
endif

CIPHERLAB := "$(RUN_PYTHON)" -m cipherlab_client
# Most modules are never imported, so each is compiled on first use.
PIP_INSTALL = $(@D)/bin/python -m pip install --quiet --disable-pip-version-check --no-deps \
	--no-compile
unexport PYTHONDONTWRITEBYTECODE

# The checkout goes on the environment's path as it is; `native` and `ui` do the building.
%/base.stamp: requirements/base.txt pyproject.toml
	@$(BASE_PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "cipherlab needs Python 3.11 or later; name one with BASE_PYTHON=..." >&2; exit 1; }
	test -x $(@D)/bin/pip || $(BASE_PYTHON) -m venv $(@D)
	$(PIP_INSTALL) --require-hashes -r $<
	$(PIP_INSTALL) --no-build-isolation -C editable.mode=inplace -C wheel.cmake=false -e .
	touch $@

LAYERS := $(DEV_ENV) .venv-cuda12/cuda12.stamp .venv-cuda13/cuda13.stamp
.venv/dev.stamp: requirements/dev.txt .venv/base.stamp
.venv-cuda12/cuda12.stamp: requirements/cuda12.txt .venv-cuda12/base.stamp
.venv-cuda13/cuda13.stamp: requirements/cuda13.txt .venv-cuda13/base.stamp
$(LAYERS):
	$(PIP_INSTALL) --require-hashes -r $(filter %.txt,$^)
	touch $@

UV ?= "$(BIN)/uv"
COMPILE = $(UV) pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--generate-hashes --no-annotate --custom-compile-command "make lock" $(ARGS)
# A layer holds only what base.txt does not.
LAYER = -c requirements/base.txt \
	$$(sed -nE 's/^([a-z0-9._-]+)==.*/--no-emit-package \1/p' requirements/base.txt)

.PHONY: lock
lock: $(if $(wildcard .venv/bin/uv),,$(DEV_ENV)) ## Bring requirements/ up to date with pyproject.toml
	$(COMPILE) --group build -o requirements/base.txt
	$(COMPILE) --group dev --extra postgresql --extra s3 $(LAYER) -o requirements/dev.txt
	$(COMPILE) --extra postgresql --extra s3 $(LAYER) -c requirements/dev.txt -o requirements/server.txt
	$(COMPILE) --group test --extra cuda12 $(LAYER) -o requirements/cuda12.txt
	$(COMPILE) --group test --extra cuda13 $(LAYER) -o requirements/cuda13.txt
