"""The classic board: solid trays, lids on pins, and pegs for overlays. Saved designs rely on every dimension."""
