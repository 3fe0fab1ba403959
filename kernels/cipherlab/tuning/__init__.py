"""Autotune: finding a device's best variant and launch settings, and keeping them for encryption."""
