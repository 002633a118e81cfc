"""Exact real numbers, which every other package shares."""
