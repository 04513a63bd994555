"""`avgraph serve`: the case commands in a browser, on the user's own computer."""
