"""Which of several known authors wrote a text: the syntactic graph network, and n-grams."""
