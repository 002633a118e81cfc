"""LaTeX to the formula tree, and back."""
