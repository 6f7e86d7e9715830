"""Multimodal models: what they are asked, and the back ends that run them."""
