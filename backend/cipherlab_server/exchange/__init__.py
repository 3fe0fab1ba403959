"""Runs that leave the server or come into it: exports, imports and the shipped examples."""
