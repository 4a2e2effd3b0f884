# Written by propmaster usage --write-baseline: old debts, which do not fail the gate.
version: 1
unused:
  - "anvil"
