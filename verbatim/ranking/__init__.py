"""How likely is each row? A prior, a likelihood for each kind of evidence, the posterior."""
