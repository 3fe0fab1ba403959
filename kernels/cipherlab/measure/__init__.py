"""Benchmarks: sampling, statistics, and checking what was timed."""
