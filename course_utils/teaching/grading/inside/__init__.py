"""The runner: the program that enters a sandbox and runs submitted code there."""
