"""A document to its symbols, facts and claims, each with its place and scope. Nothing here asks the prover."""
