"""Each shop platform's own rules, as departures from those of a plain sheet."""
