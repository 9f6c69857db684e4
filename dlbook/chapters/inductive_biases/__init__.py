"""The code behind the page ``inductive-biases``."""
