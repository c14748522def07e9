"""The things that a person can be doing with Tutee. `catalogue` lists them."""
