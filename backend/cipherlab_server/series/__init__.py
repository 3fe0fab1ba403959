"""Benchmark history by series: recording it, judging runs by it, trends and rankings."""
