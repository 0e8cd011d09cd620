"""The operations that front ends use, whether over HTTP or over standard input and output."""
