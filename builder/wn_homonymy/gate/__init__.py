"""The gate: nothing is released past a finding."""
