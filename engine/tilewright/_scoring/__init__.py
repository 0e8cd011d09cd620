"""The one scorer behind the command, Python and the service; and standings."""
