"""This is a package so that the browser stops after its last test. Its event loop would disturb later tests."""
