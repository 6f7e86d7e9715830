"""Forest plots: a row for each study, with its estimate, its interval and the table round them."""
