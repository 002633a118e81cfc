"""Plots are laid out once, as plain shapes, and then written as TikZ, SVG or a picture."""
