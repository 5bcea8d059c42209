"""Reading a data set's rows. Each is a maze that is named, as in ``mazes:17``, and never detected."""
