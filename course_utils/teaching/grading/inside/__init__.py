"""What runs inside the sandbox. It starts afresh for every submission, so it imports little."""
