"""Formulas as they are written (`tree`) and as they are meant (`terms`). Standard library only."""
