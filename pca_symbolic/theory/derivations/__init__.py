"""Each module writes one derivation on a `Blackboard`."""
