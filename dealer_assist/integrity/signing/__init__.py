"""A PDF's signature, which any PDF reader can check. Nothing here uses the network."""
