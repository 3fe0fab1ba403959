"""CTR_DRBG (SP 800-90A Rev. 1): generators in `api`, streams in `job`, speeds in `trials`."""
