"""The worked solution, one module a section."""
