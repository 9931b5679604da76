"""From a question and its history to a plan, from the plan to evidence, and from the evidence to an answer."""
