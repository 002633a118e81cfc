"""SymPy expressions to formula trees, and terms back to SymPy. SymPy decides nothing here."""
