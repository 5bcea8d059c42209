"""One job on many inputs, on local processes or a cluster."""
