"""The one port: the socket, the browser client and downloads."""
