"""Solving as a person would, one idea at a time.

`counts` and `position` say what a board shows, `moves` and `lookahead` find the next idea, `causes` cuts a line of
reasoning down to what its end needs, and `walk` strings the ideas together. All of that works on bit masks, so a
puzzle can be measured without being put into words. `reasons` and `hint_text` do the wording.
"""
