"""Any language that is written with spaces, with word classes that are learnt from its texts."""
