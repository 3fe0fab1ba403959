# Measurements of encrypting host data and files.
.PHONY: bench-link bench-auto bench-memory

bench-link: $(RUN_ENV) native ## Host data through the GPU, against its link and a plain copy
	"$(RUN_PYTHON)" benchmarks/host_data.py link $(ARGS)

bench-auto: $(RUN_ENV) native ## Engine auto against the best choice, from 64 bytes to 1 GiB
	"$(RUN_PYTHON)" benchmarks/host_data.py auto $(ARGS)

bench-memory: $(RUN_ENV) native ## Peak memory of the command, API and worker at 1 and 10 GiB
	$(WITH_TEST_SUPPORT) "$(RUN_PYTHON)" benchmarks/file_memory.py $(ARGS)
