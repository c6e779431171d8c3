"""How the installation is doing: the status page and Prometheus metrics."""
