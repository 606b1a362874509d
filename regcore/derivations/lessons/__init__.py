"""One file for each topic. A derivation is known by the name of its variable."""
