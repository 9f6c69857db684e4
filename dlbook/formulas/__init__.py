"""The formula language: its parser, printer, evaluator, mutants and comparison."""
