"""One blueprint to a module, each named `api`."""
