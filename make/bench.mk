.PHONY: bench

bench: $(RUN_ENV) native ## The processor's variants over OpenSSL, Libgcrypt and Crypto++
	@"$(RUN_PYTHON)" -m cipherlab.engines.cpu.peers.ratios
