"""The HTTP server, and the files of the table in the browser."""
