"""Language data: fetched once into the user's cache folder."""
