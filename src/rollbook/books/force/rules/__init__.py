"""The rules of Force d20 by chapter, as functions from numbers to outcomes."""
