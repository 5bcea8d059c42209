"""The local web server behind ``mazekit gui``, and its page. No rule of any maze lives here."""
