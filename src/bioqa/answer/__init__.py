"""From a query to findings: one module for each kind of question."""
