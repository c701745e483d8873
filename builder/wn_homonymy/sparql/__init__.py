"""SPARQL 1.1 over the layer: a cached store, and worker processes that answer within limits."""
