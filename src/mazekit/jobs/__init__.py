"""One input in, one `Report` out. Arguments and reports can be pickled, so any process can do a job."""
