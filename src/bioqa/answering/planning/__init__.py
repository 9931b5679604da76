"""Planning: what kind of question this is, and whom it is about. It runs no model."""
