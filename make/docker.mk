.PHONY: check-images

.env: ## Draw the secrets that compose.yaml needs
	umask 077; for name in POSTGRES_PASSWORD REDIS_PASSWORD CIPHERLAB_ADMIN_TOKEN \
		CIPHERLAB_WORKER_TOKEN; do \
		echo "$$name=$$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')"; done > $@

check-images: ## Build the API and CPU worker images with buildah, and run a job through them
	docker/check-images.sh

# Docker's own plugin is used where there is one.
ifneq ($(shell docker compose version >/dev/null 2>&1 && echo found),found)
test-python: build/compose/bin/docker-compose
endif
build/compose/bin/docker-compose:
	micromamba create --yes --quiet --prefix "$(CURDIR)/build/compose" \
		--override-channels --channel conda-forge docker-compose
