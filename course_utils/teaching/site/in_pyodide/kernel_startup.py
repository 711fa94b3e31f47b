"""IPython runs this as a kernel starts, in the learner's namespace, so it binds no name."""

__import__("in_pyodide.start").start.prepare_kernel()
