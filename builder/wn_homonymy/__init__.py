"""An open homonymy layer for WordNet."""
