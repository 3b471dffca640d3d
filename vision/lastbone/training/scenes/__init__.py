"""Seeded pictures of dominoes with exact labels. Lengths are in tile widths: a tile is 2 by 1."""
