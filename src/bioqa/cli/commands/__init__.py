"""One module a command. Each has `register(commands)`, and imports anything heavy only once it runs."""
