"""The one grammar for numbers that people type: in a table's cell, in an option, or as an answer."""
