"""The analysis of a matrix whose entries are formulas: they hold parameters, or square roots."""
