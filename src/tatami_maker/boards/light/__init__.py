"""The light board: a thin cup for each ball, woven tiles, a frame and a box."""
