"""One module for each command, with `run(arguments) -> exit status`. Each is imported on use."""
