"""Pictures: tiles and tables as SVG, and marks on photos. Only `overlay` loads a vision library."""
