"""Exact, worked, typeset principal component analysis."""
