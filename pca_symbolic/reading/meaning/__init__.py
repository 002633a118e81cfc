"""From formulas as they are written to terms: names, shapes, and the statements that formulas make."""
