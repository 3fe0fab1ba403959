"""The REST client and the `cipherlab` command."""
