"""A lab for block ciphers on GPUs and CPUs."""
