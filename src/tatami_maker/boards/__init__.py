"""The boards. `base.Board` is what each one provides, and `registry` lists them."""
