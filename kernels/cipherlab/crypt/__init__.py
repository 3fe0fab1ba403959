"""Encrypting real data: arrays through `api`, streams through `job`."""
