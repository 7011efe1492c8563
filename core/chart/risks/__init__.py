"""Risk items, which stay in view until the clinician closes them."""
