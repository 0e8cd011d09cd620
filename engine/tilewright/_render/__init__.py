"""Pictures of positions and tiles, as SVG. Their geometry follows from the tile data; plugins can add art."""
