# Those take minutes, so they run only when they are named: pytest tests/site/in_browser
collect_ignore = ["in_browser"]
