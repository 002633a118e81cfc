"""The parts of a LaTeX file: escaped text, macros and the preamble."""
