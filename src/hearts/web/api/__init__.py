"""The JSON routes and the socket. The `router` of each module here is served."""
