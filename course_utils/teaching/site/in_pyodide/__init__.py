"""What a site adds to Pyodide. There, this is a top-level package."""
