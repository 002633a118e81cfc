"""Formulas and plots drawn with characters."""
