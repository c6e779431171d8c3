"""How the installation is doing: health probes, Prometheus metrics and the status page."""
